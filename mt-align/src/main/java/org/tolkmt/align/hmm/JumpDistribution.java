package org.tolkmt.align.hmm;

import java.io.Serializable;
import java.util.Arrays;
import org.tolkmt.align.em.FixedPoint;

/// The HMM's distribution of jump widths between consecutive aligned positions (Vogel, Ney and
/// Tillmann 1996).
///
/// Each width up to ±[#MAX_NEAR_JUMP] has its own bucket; [#FAR_BUCKET] is uniform over all
/// positions. A jump's weight is the product of an origin factor, for the source word at which it
/// starts (He 2007), and an emission factor, for the target word that is emitted. Word ids are in
/// descending frequency order, and only the most frequent words are lexicalized.
///
/// @param weights rows of [#BUCKET_COUNT] factors: one for the sentence start, then an origin and
///   an emission row per word; all rarer words share the last two rows
@SuppressWarnings("ArrayRecordComponent")
public record JumpDistribution(float[] weights) implements Serializable {
  public static final int MAX_NEAR_JUMP = 5;
  public static final int FAR_BUCKET = 2 * MAX_NEAR_JUMP + 1;
  public static final int BUCKET_COUNT = FAR_BUCKET + 1;

  /// The offset of the origin row of the sentence start.
  public static final int START_ROW = 0;

  /// The pseudo-count weight of the prior, whose mode is a jump of +1.
  private static final double PRIOR = 20;

  /// The pseudo-count weight of the pooled distribution in each word's row.
  private static final double SMOOTHING = 50;

  /// The two factors are correlated, so the emission factor is raised to this power.
  private static final double DAMPING_EXPONENT = 0.7;

  /// Returns zero counts for a model with `lexicalizedWordCount` word-specific row pairs.
  public static long[] allocateCounts(int lexicalizedWordCount) {
    return new long[(2 * lexicalizedWordCount + 3) * BUCKET_COUNT];
  }

  /// The M step. `counts` are in [FixedPoint], with the same layout as `weights`.
  public static JumpDistribution estimate(long[] counts) {
    double[] mean = new double[BUCKET_COUNT];
    Arrays.setAll(
        mean,
        bucket ->
            PRIOR
                * (bucket == FAR_BUCKET
                    ? 0.5
                    : Math.pow(0.5, Math.abs(bucket - MAX_NEAR_JUMP - 1))));
    for (int row = BUCKET_COUNT; row < counts.length; row += 2 * BUCKET_COUNT) {
      for (int bucket = 0; bucket < BUCKET_COUNT; bucket++) {
        mean[bucket] += FixedPoint.toDouble(counts[row + bucket]);
      }
    }
    double meanTotal = Arrays.stream(mean).sum();
    float[] weights = new float[counts.length];
    for (int row = 0; row < counts.length; row += BUCKET_COUNT) {
      boolean isEmissionRow = row != START_ROW && row / BUCKET_COUNT % 2 == 0;
      double total =
          SMOOTHING + FixedPoint.toDouble(Arrays.stream(counts, row, row + BUCKET_COUNT).sum());
      for (int bucket = 0; bucket < BUCKET_COUNT; bucket++) {
        double backoff = mean[bucket] / meanTotal;
        double probability =
            (FixedPoint.toDouble(counts[row + bucket]) + SMOOTHING * backoff) / total;
        weights[row + bucket] =
            (float)
                (isEmissionRow
                    ? StrictMath.pow(probability / backoff, DAMPING_EXPONENT)
                    : probability);
      }
    }
    return new JumpDistribution(weights);
  }

  /// Returns the offset of the row for jumps that start at the source `word`.
  public int getOriginRow(int word) {
    return (int) Math.min((2L * word + 1) * BUCKET_COUNT, weights.length - 2L * BUCKET_COUNT);
  }

  /// Returns the offset of the row for jumps that emit the target `word`.
  public int getEmissionRow(int word) {
    return getOriginRow(word) + BUCKET_COUNT;
  }
}
