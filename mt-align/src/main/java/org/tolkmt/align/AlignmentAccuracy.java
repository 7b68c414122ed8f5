package org.tolkmt.align;

import java.util.Arrays;
import java.util.List;
import org.tolkmt.core.corpus.Pharaoh;
import org.tolkmt.core.corpus.WhiteSpace;
import org.tolkmt.core.io.LineFormatException;

/// Precision, recall and alignment error rate against gold links (Och and Ney 2003), in percent.
public final class AlignmentAccuracy {
  private long predictedCount;
  private long sureCount;
  private long sureMatchCount;
  private long possibleMatchCount;

  /// Adds the predicted `links` of one sentence pair.
  ///
  /// @param gold a line of sure links, such as `0-1`, and possible links, such as `0?1`
  /// @throws LineFormatException if `gold` is malformed or has a position out of range
  public void add(int[] links, String gold, int sourceLength, int targetLength) {
    List<String> tokens = WhiteSpace.split(gold);
    int[] sureLinks =
        Pharaoh.parse(
            tokens.stream().filter(token -> !token.contains("?")).toList(),
            sourceLength,
            targetLength);
    int[] possibleLinks =
        Pharaoh.parse(
            tokens.stream().map(token -> token.replace('?', '-')).toList(),
            sourceLength,
            targetLength);
    predictedCount += links.length;
    sureCount += sureLinks.length;
    for (int link : links) {
      sureMatchCount += Arrays.binarySearch(sureLinks, link) >= 0 ? 1 : 0;
      possibleMatchCount += Arrays.binarySearch(possibleLinks, link) >= 0 ? 1 : 0;
    }
  }

  public double getPrecision() {
    return toPercent(possibleMatchCount, predictedCount);
  }

  public double getRecall() {
    return toPercent(sureMatchCount, sureCount);
  }

  public double getErrorRate() {
    return 100 - toPercent(sureMatchCount + possibleMatchCount, predictedCount + sureCount);
  }

  /// Returns 100 if `denominator` is 0, since an empty set has no errors.
  private static double toPercent(long numerator, long denominator) {
    return denominator == 0 ? 100 : 100.0 * numerator / denominator;
  }
}
