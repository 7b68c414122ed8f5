package org.tolkmt.core.corpus;

import java.util.List;
import java.util.stream.IntStream;
import org.tolkmt.api.TolkException;

/// Checks that two lists of lines can be the sides of a parallel corpus.
public final class ParallelValidator {
  private ParallelValidator() {}

  /// Requires that the equally long sides differ, and that some pair has text on both. Errors start
  /// with `name`.
  public static void requireUsable(String name, List<String> source, List<String> target) {
    if (IntStream.range(0, source.size())
        .allMatch(line -> source.get(line).isBlank() || target.get(line).isBlank())) {
      throw new TolkException(
          name
              + ": empty; no line has text in both languages"
              + (source.isEmpty() ? "" : " (fuzzy and unreviewed translations count as none)"));
    }
    if (source.equals(target)) {
      throw new TolkException(
          name + ": both languages have the same text; one must translate the other");
    }
  }

  /// Throws a [TolkException] that names both sides, unless their line counts are equal.
  public static void requireEqualLineCounts(
      String sourceName, long sourceCount, String targetName, long targetCount) {
    if (sourceCount != targetCount) {
      throw new TolkException(
          sourceName
              + " has "
              + sourceCount
              + " lines but "
              + targetName
              + " has "
              + targetCount
              + "; line N of one must translate line N of the other");
    }
  }
}
