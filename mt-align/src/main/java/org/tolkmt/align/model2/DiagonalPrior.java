package org.tolkmt.align.model2;

import java.io.Serializable;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.tolkmt.api.text.Corpus;

/// p(i | j, m, n) ∝ exp(−tension · |i/n − j/m|), with 1-based positions.
///
/// On each side of the diagonal, this factorizes into a term in i and a term in j. Both are
/// precomputed per sentence length, with prefix sums that give the normalizer in constant time.
@SuppressWarnings("serial")
public final class DiagonalPrior implements AlignmentPrior, Serializable {
  private final double nullProbability;
  private final Powers[] positivePowers;
  private final Powers[] negativePowers;

  /// Precomputes the tables for the sentence lengths that occur in `corpora`.
  public DiagonalPrior(double tension, double nullProbability, Corpus... corpora) {
    this.nullProbability = nullProbability;
    BitSet lengths = new BitSet();
    for (Corpus corpus : corpora) {

      IntStream.range(0, corpus.size()).map(corpus::length).forEach(lengths::set);
    }
    positivePowers = new Powers[lengths.length()];
    negativePowers = new Powers[lengths.length()];
    lengths.stream()
        .forEach(length -> {
          positivePowers[length] = new Powers(tension, length);
          negativePowers[length] = new Powers(-tension, length);
        });
  }

  @Override
  public double fill(int j, int m, int n, double[] out) {
    int split = (j + 1) * n / m;
    Powers positive = positivePowers[n];
    Powers negative = negativePowers[n];
    double before = negativePowers[m].value[j];
    double after = positivePowers[m].value[j];
    double scale =
        (1 - nullProbability)
            / (before * positive.sum[split] + after * (negative.sum[n] - negative.sum[split]));
    before *= scale;
    after *= scale;
    for (int i = 0; i < split; i++) {
      out[i] = positive.value[i] * before;
    }
    for (int i = split; i < n; i++) {
      out[i] = negative.value[i] * after;
    }
    return nullProbability;
  }

  /// exp(rate · x) for x = 1/n to n/n, and its prefix sums.
  @SuppressWarnings("serial")
  private static final class Powers implements Serializable {
    final double[] value;
    final double[] sum;

    Powers(double rate, int n) {
      value = new double[n];
      sum = new double[n + 1];
      for (int i = 0; i < n; i++) {
        value[i] = StrictMath.exp(rate * (i + 1) / n);
        sum[i + 1] = sum[i] + value[i];
      }
    }
  }
}
