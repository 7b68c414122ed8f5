package org.tolkmt.pipeline.translate;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.ListIterator;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.UsageException;
import org.tolkmt.core.io.LineReader;
import org.tolkmt.pipeline.Translation;

/// Consecutive lines of a stream that are decoded together.
///
/// @param firstIndex the index of the first line in the stream, from 0
/// @param lines the raw text
public record LineBatch(long firstIndex, List<String> lines) implements Serializable {
  /// The number of lines for each thread whose results may wait for an earlier, slower line.
  private static final int BUFFERED_LINES = 64;

  /// Converts the n-best list of one line.
  ///
  /// @param <R> the result type
  @FunctionalInterface
  public interface Mapper<R> {
    /// `lineIndex` counts from 0.
    R map(long lineIndex, List<Translation> translations);
  }

  /// Returns the number of batches for each thread whose results may wait for an earlier one.
  public static int getWindowSize(int batchSize) {
    return Math.max(2, BUFFERED_LINES / batchSize);
  }

  /// Groups `lines` into batches of `batchSize`. A batch ends early when the next read fails or may
  /// block. Only a [ListIterator], and a [LineReader] with a line available, are known not to
  /// block.
  public static Iterator<LineBatch> split(Iterator<String> lines, int batchSize) {
    return new Iterator<>() {
      private long lineCount;
      private @Nullable TolkException readFailure;

      @Override
      public boolean hasNext() {
        if (readFailure != null) {
          throw readFailure;
        }
        return lines.hasNext();
      }

      @Override
      public LineBatch next() {
        List<String> batch = new ArrayList<>(List.of(lines.next()));
        try {
          while (batch.size() < batchSize && isReady(lines) && lines.hasNext()) {
            batch.add(lines.next());
          }
        } catch (TolkException e) {
          readFailure = e;
        }
        lineCount += batch.size();
        return new LineBatch(lineCount - batch.size(), batch);
      }
    };
  }

  private static boolean isReady(Iterator<String> lines) {
    return lines instanceof LineReader reader
        ? reader.isLineAvailable()
        : lines instanceof ListIterator;
  }

  /// Returns the mapped n-best list of each line. Errors name the line numbers, from 1.
  public <R> List<R> translate(LineTranslator translator, int nBestSize, Mapper<R> mapper) {
    List<List<Translation>> nBestLists;
    try {
      nBestLists = translator.translateBatch(lines, nBestSize);
    } catch (UsageException e) {
      throw e;
    } catch (TolkException e) {
      String range = lines.size() == 1 ? "line " : "lines " + (firstIndex + 1) + " to ";
      throw new TolkException(
          "translating " + range + (firstIndex + lines.size()) + ": " + e.getMessage(), e);
    }
    List<R> results = new ArrayList<>();
    for (List<Translation> translations : nBestLists) {
      results.add(mapper.map(firstIndex + results.size(), translations));
    }
    return results;
  }
}
