package org.tolkmt.align.model2;

import java.util.Arrays;

/// a(i | j, m, n): the prior probability that target position j aligns to source position i.
public interface AlignmentPrior {
  /// Writes the probabilities of the `n` source positions to `out`, and returns the probability of
  /// NULL.
  double fill(int j, int m, int n, double[] out);

  /// Accumulates a token's posteriors, if the prior is trainable. Thread-safe.
  default void addCounts(int j, int m, int n, double[] posteriors, double nullPosterior) {}

  /// The M step.
  default void normalize() {}

  /// Model 1: uniform over the source positions and NULL.
  AlignmentPrior UNIFORM =
      (j, m, n, out) -> {
        Arrays.fill(out, 0, n, 1.0 / (n + 1));
        return 1.0 / (n + 1);
      };
}
