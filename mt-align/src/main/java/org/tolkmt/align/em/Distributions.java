package org.tolkmt.align.em;

import java.util.Arrays;

/// Categorical distributions, one per context, smoothed towards the distribution pooled over
/// contexts.
public final class Distributions {
  /// Added to each pooled count, so that no outcome has probability 0.
  private static final double PSEUDO_COUNT = 0.01;

  private final int outcomeCount;

  /// For each context, `outcomeCount + 1` prefix sums of the smoothed counts, starting with 0.
  private final double[] cumulative;

  /// Estimates the distributions from [FixedPoint] `counts`, indexed by context and then by
  /// outcome.
  ///
  /// @param split the contexts below this index are pooled separately from the rest
  /// @param smoothing the pseudo-count weight of the pooled distribution
  public Distributions(long[] counts, int outcomeCount, int split, double smoothing) {
    this.outcomeCount = outcomeCount;
    int contextCount = counts.length / outcomeCount;
    cumulative = new double[contextCount * (outcomeCount + 1)];
    estimate(counts, 0, split, smoothing);
    estimate(counts, split, contextCount, smoothing);
  }

  private void estimate(long[] counts, int from, int to, double smoothing) {
    double[] mean = new double[outcomeCount];
    Arrays.fill(mean, PSEUDO_COUNT);
    for (int cell = from * outcomeCount; cell < to * outcomeCount; cell++) {
      mean[cell % outcomeCount] += FixedPoint.toDouble(counts[cell]);
    }
    double scale = smoothing / Arrays.stream(mean).sum();
    for (int context = from; context < to; context++) {
      int row = context * (outcomeCount + 1);
      for (int k = 0; k < outcomeCount; k++) {
        cumulative[row + k + 1] =
            cumulative[row + k]
                + FixedPoint.toDouble(counts[context * outcomeCount + k])
                + scale * mean[k];
      }
    }
  }

  /// Returns p(`outcome` | `context`), renormalized over `[minOutcome, maxOutcome]`.
  public double getProbability(int context, int outcome, int minOutcome, int maxOutcome) {
    int row = context * (outcomeCount + 1);
    // Rounding in the prefix sums could reduce a tiny mass to 0.
    double mass = Math.max(1e-12, cumulative[row + outcome + 1] - cumulative[row + outcome]);
    return mass / Math.max(mass, cumulative[row + maxOutcome + 1] - cumulative[row + minOutcome]);
  }
}
