package org.tolkmt.core.io;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// Groups lines into batches for parallel processing. A batch ends early when no more input is
/// buffered, so a slow pipe does not delay it.
public final class LineBatches implements Iterator<LineBatches.Batch> {
  private static final int BATCH_CHARS = 1 << 17;

  private final LineReader reader;
  private final Predicate<String> isTerminator;
  private @Nullable String terminator;

  /// Consecutive lines of the input `name`, starting at the 1-based `firstLine`.
  public record Batch(String name, long firstLine, List<String> lines) implements Serializable {
    /// Applies `action` to each non-blank line. Adds the input name and line number to a
    /// [LineFormatException].
    public void forEachLine(Consumer<String> action) {
      long lineNumber = firstLine;
      for (String line : lines) {
        try {
          if (!line.isBlank()) {
            action.accept(line);
          }
        } catch (LineFormatException e) {
          throw e.withLocation(name, lineNumber);
        }
        lineNumber++;
      }
    }
  }

  /// Batches all remaining lines of `reader`.
  public LineBatches(LineReader reader) {
    this(reader, line -> false);
  }

  /// Batches the lines before the first that matches `isTerminator`. That line is consumed, but is
  /// in no batch.
  public LineBatches(LineReader reader, Predicate<String> isTerminator) {
    this.reader = reader;
    this.isTerminator = isTerminator;
  }

  /// Returns the terminator line, if one has been read.
  public Optional<String> getTerminator() {
    return Optional.ofNullable(terminator);
  }

  @Override
  public boolean hasNext() {
    return terminator == null && reader.hasNext();
  }

  @Override
  public Batch next() {
    long first = reader.getLineNumber() + 1;
    List<String> lines = new ArrayList<>();
    int charCount = 0;
    do {
      String line = reader.next();
      if (isTerminator.test(line)) {
        terminator = line;
        break;
      }
      lines.add(line);
      charCount += line.length() + 1;
    } while (charCount < BATCH_CHARS && !reader.isDrained() && reader.hasNext());
    return new Batch(reader.getName(), first, lines);
  }
}
