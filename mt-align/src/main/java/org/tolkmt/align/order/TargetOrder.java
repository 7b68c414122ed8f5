package org.tolkmt.align.order;

import java.util.Arrays;
import org.tolkmt.api.align.Link;

/// The target-side order of a pair's source words, derived from its alignment.
final class TargetOrder {
  /// Each source word's mean target position, or NaN if it has no link.
  private final double[] meanPositions;

  TargetOrder(int[] links, int length) {
    meanPositions = new double[length];
    int[] counts = new int[length];
    for (int link : links) {
      meanPositions[Link.source(link)] += Link.target(link);
      counts[Link.source(link)]++;
    }
    Arrays.setAll(meanPositions, i -> meanPositions[i] / counts[i]);
  }

  /// Returns whether words `i` and `j` are both aligned, with different mean positions.
  boolean isOrdered(int i, int j) {
    return precedes(i, j) || precedes(j, i);
  }

  boolean precedes(int i, int j) {
    return meanPositions[i] < meanPositions[j];
  }
}
