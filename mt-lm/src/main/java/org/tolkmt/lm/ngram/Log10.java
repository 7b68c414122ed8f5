package org.tolkmt.lm.ngram;

/// Conversions between probabilities and the log10 values that models store.
public final class Log10 {
  /// Represents log 0, as in SRILM's ARPA files.
  public static final float IMPOSSIBLE = -99;

  private static final double LN_10 = Math.log(10);

  private Log10() {}

  public static float of(double probability) {
    return probability > 0
        ? (float) Math.max(IMPOSSIBLE, Math.log(probability) / LN_10)
        : IMPOSSIBLE;
  }

  public static double toProbability(double log10) {
    return Math.exp(log10 * LN_10);
  }
}
