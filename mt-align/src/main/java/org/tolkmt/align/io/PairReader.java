package org.tolkmt.align.io;

import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.Context;
import org.tolkmt.api.text.Corpus;
import org.tolkmt.api.text.Tokenizer;
import org.tolkmt.core.corpus.EncodedCorpus;
import org.tolkmt.core.corpus.ParallelValidator;
import org.tolkmt.core.io.LineCollector;
import org.tolkmt.core.io.LineFormatException;
import org.tolkmt.core.io.LineReader;

/// Reads sentence pairs from two inputs, or from one input of `source ||| target` lines.
public final class PairReader implements Iterator<PairReader.Pair>, AutoCloseable {
  private static final Pattern SEPARATOR = Pattern.compile("(?<!\\S)\\|\\|\\|(?!\\S)");

  private final LineReader first;
  private final @Nullable LineReader second;

  /// An untokenized sentence pair and its 1-based line number.
  public record Pair(long lineNumber, String source, String target) implements Serializable {}

  /// The two sides of an encoded corpus.
  public record Sides(Corpus source, Corpus target) {}

  /// Reads the source from `first` and the target from `second`, or both from `first` if `second`
  /// is null. [#close] closes the readers.
  public PairReader(LineReader first, @Nullable LineReader second) {
    this.first = first;
    this.second = second;
  }

  @Override
  public boolean hasNext() {
    if (second != null && first.hasNext() != second.hasNext()) {
      first.forEachRemaining(_ -> {});
      second.forEachRemaining(_ -> {});
      ParallelValidator.requireEqualLineCounts(
          first.getName(), first.getLineNumber(), second.getName(), second.getLineNumber());
    }
    return first.hasNext();
  }

  @Override
  public Pair next() {
    String line = first.next();
    if (second != null) {
      return new Pair(first.getLineNumber(), line, second.next());
    }
    String[] sides = line.isBlank() ? new String[] {"", ""} : SEPARATOR.split(line, -1);
    if (sides.length != 2) {
      throw new LineFormatException(
              "expected 'source ||| target'; otherwise give the sides as two files")
          .withLocation(first.getName(), first.getLineNumber());
    }
    return new Pair(first.getLineNumber(), sides[0].strip(), sides[1].strip());
  }

  /// Tokenizes the remaining pairs. Only the token ids stay in memory.
  ///
  /// @throws org.tolkmt.api.TolkException if the corpus is empty, or its sides are identical
  public Sides encode(Tokenizer tokenizer, Context context) {
    LineCollector sourceLines = new LineCollector(context);
    LineCollector targetLines = new LineCollector(context);
    forEachRemaining(pair -> {
      sourceLines.add(pair.source);
      targetLines.add(pair.target);
    });
    List<String> source = sourceLines.finish();
    List<String> target = targetLines.finish();
    ParallelValidator.requireUsable(
        first.getName() + (second == null ? "" : " and " + second.getName()), source, target);
    return new Sides(
        EncodedCorpus.of(source, tokenizer, context), EncodedCorpus.of(target, tokenizer, context));
  }

  @Override
  public void close() {
    try (first) {
      if (second != null) {
        second.close();
      }
    }
  }
}
