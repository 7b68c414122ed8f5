package org.tolkmt.lm.ngram;

import org.tolkmt.lm.ngram.Block.Column;

/// Recomputes back-off weights after pruning or interpolation.
public final class Backoffs {
  /// The floor for the remaining probability mass; smaller values are rounding error.
  private static final double MIN_MASS = 1e-12;

  private Backoffs() {}

  /// Sets each context's back-off weight to `(1 - Σ p) / (1 - Σ p_lower)`, summed over its explicit
  /// n-grams, so that its distribution sums to 1.
  public static void normalize(Block block, int order, float[] log10Unigrams) {
    float[] lowerOrder = log10Unigrams;
    for (int n = 2; n <= order; n++) {
      int[] first = block.getInts(n, Column.FIRST_NGRAM);
      int[] suffixes = block.getInts(n, Column.SUFFIX);
      float[] probabilities = block.getFloats(n, Column.LOG10_PROBABILITY);
      float[] backoffs = new float[block.contextCount(n)];
      for (int context = 0; context < backoffs.length; context++) {
        double remainingMass = 1;
        double lowerOrderMass = 1;
        for (int ngram = first[context]; ngram < first[context + 1]; ngram++) {
          remainingMass -= Log10.toProbability(probabilities[ngram]);
          lowerOrderMass -= Log10.toProbability(lowerOrder[suffixes[ngram]]);
        }
        backoffs[context] =
            Log10.of(Math.max(remainingMass, MIN_MASS) / Math.max(lowerOrderMass, MIN_MASS));
      }
      block.put(n, Column.LOG10_BACKOFF, backoffs);
      lowerOrder = probabilities;
    }
  }
}
