package org.tolkmt.align;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.tolkmt.api.align.Link;
import org.tolkmt.core.corpus.Pharaoh;
import org.tolkmt.core.corpus.WhiteSpace;
import org.tolkmt.core.io.LineFormatException;
import org.tolkmt.core.io.LineReader;

/// Reads GIZA++'s `A3.final` format, which has three lines per sentence pair. [#close] closes the
/// underlying reader.
public final class GizaReader implements Iterator<GizaReader.Entry>, AutoCloseable {
  private final LineReader lines;

  /// A sentence pair and its source-to-target [Link]s, in ascending order.
  @SuppressWarnings("ArrayRecordComponent")
  public record Entry(List<String> source, List<String> target, int[] links) {}

  public GizaReader(LineReader lines) {
    this.lines = lines;
  }

  @Override
  public boolean hasNext() {
    return lines.hasNext();
  }

  @Override
  public Entry next() {
    try {
      if (!lines.next().startsWith("#")) {
        throw new LineFormatException("expected '# Sentence pair'; is this an A3.final file?");
      }
      List<String> target = readTokens();
      return parse(readTokens(), target);
    } catch (LineFormatException e) {
      throw e.withLocation(lines.getName(), lines.getLineNumber());
    }
  }

  private List<String> readTokens() {
    if (!lines.hasNext()) {
      throw new LineFormatException("the file ends inside a sentence pair");
    }
    return WhiteSpace.split(lines.next());
  }

  /// Parses `line`: NULL and the source words, each followed by its 1-based target positions
  /// between `({` and `})`.
  private static Entry parse(List<String> line, List<String> target) {
    List<String> words = new ArrayList<>();
    List<String> links = new ArrayList<>();
    for (int k = 0; k < line.size() || words.isEmpty(); k++) {
      if (k + 1 >= line.size() || !line.get(k + 1).equals("({")) {
        throw new LineFormatException("not of the form 'NULL ({ }) word ({ 1 2 })'");
      }
      words.add(line.get(k));
      for (k += 2; k == line.size() || !line.get(k).equals("})"); k++) {
        if (k == line.size() || !line.get(k).matches("[1-9]\\d{0,4}")) {
          throw new LineFormatException(
              "expected a position or '})' after " + LineFormatException.quote(line.get(k - 1)));
        }
        if (words.size() > 1) {
          links.add((words.size() - 2) + "-" + (Integer.parseInt(line.get(k)) - 1));
        }
      }
    }
    return new Entry(
        words.subList(1, words.size()),
        target,
        Pharaoh.parse(links, words.size() - 1, target.size()));
  }

  @Override
  public void close() {
    lines.close();
  }
}
