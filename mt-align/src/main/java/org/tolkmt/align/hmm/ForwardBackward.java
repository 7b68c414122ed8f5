package org.tolkmt.align.hmm;

import static org.tolkmt.align.hmm.JumpDistribution.BUCKET_COUNT;
import static org.tolkmt.align.hmm.JumpDistribution.FAR_BUCKET;
import static org.tolkmt.align.hmm.JumpDistribution.MAX_NEAR_JUMP;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.tolkmt.align.em.FixedPoint;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.align.Link;
import org.tolkmt.api.text.Corpus;

/// The forward-backward algorithm for one direction's HMM, on one sentence pair at a time.
///
/// Each of the m words f is emitted by one of the n words e, or by a NULL state that retains the
/// last non-NULL position (Och and Ney 2003). Positions run from 1 to n; the chain starts at 0 and
/// ends with a jump to n + 1. Far jumps are uniform over positions, so a step takes O(n) time
/// instead of O(n²).
public final class ForwardBackward {
  /// The maximum of m · n, which limits memory to about 70 MB.
  private static final int MAX_CELLS = 2048 * 2048;

  /// States with a lower forward probability are pruned, which removes most of them. Far jumps
  /// reach every position, so later words cannot compensate for such a ratio.
  private static final float PRUNING_THRESHOLD = 1e-5f;

  /// States with a lower total jump posterior add no jump counts.
  private static final float MIN_JUMP_POSTERIOR = 1e-3f;

  private final JumpDistribution jumps;
  private final float[] weights;
  private final float nullProbability;

  private int[] e = {};
  private int[] f = {};
  private int n;
  private float[] emissions = {};
  private float[] nullEmissions = {};
  private float[] posteriors = {};

  /// For each target word, the n + 1 forward probabilities before it is emitted.
  private float[] alphas = {};

  /// Parallel to `alphas`: the factor that converts that state's jump weights to probabilities.
  private float[] jumpNormalizers = {};

  /// The origin factors by position and bucket; 0 for a jump out of the sentence.
  private float[] originFactors = {};

  /// A value per position i, at index `i + MAX_NEAR_JUMP`, so that a near jump from i in bucket k
  /// has index `i + k`.
  private float[] destinationMass = {};

  private float[] beta = {};
  private float[] scales = {};

  public ForwardBackward(JumpDistribution jumps, float nullProbability) {
    this.jumps = jumps;
    this.weights = jumps.weights();
    this.nullProbability = nullProbability;
  }

  /// Returns the buffer in which the caller stores `t(f_j | e_i)` at index `j * n + i`, with
  /// 0-based i and j.
  public float[] getEmissions() {
    return emissions;
  }

  /// Returns the buffer in which the caller stores `t(f_j | NULL)` at index j.
  public float[] getNullEmissions() {
    return nullEmissions;
  }

  /// Returns the posterior that target word `j` aligns to source word `i`, both 0-based. Valid
  /// after [#run].
  public float getPosterior(int j, int i) {
    return posteriors[j * n + i];
  }

  /// Sizes the buffers for the non-empty sentences `e` and `f`.
  public void prepare(int[] e, int[] f) {
    int m = f.length;
    n = e.length;
    checkLengths(n, m);
    this.e = e;
    this.f = f;
    if (beta.length <= n) {
      beta = new float[2 * n + 1];
      originFactors = new float[beta.length * BUCKET_COUNT];
      destinationMass = new float[beta.length + 2 * MAX_NEAR_JUMP];
    }
    if (scales.length < m) {
      scales = new float[2 * m];
      nullEmissions = new float[2 * m];
    }
    if (alphas.length < (m + 1) * (n + 1)) {
      alphas = new float[(m + 1) * (n + 1)];
      jumpNormalizers = new float[alphas.length];
      emissions = new float[alphas.length];
      posteriors = new float[alphas.length];
    }
    for (int i = 0; i <= n; i++) {
      for (int bucket = 0; bucket < BUCKET_COUNT; bucket++) {
        int to = i + bucket - MAX_NEAR_JUMP;
        originFactors[i * BUCKET_COUNT + bucket] =
            bucket == FAR_BUCKET || (to >= 1 && to <= n) ? weights[getOriginRow(i) + bucket] : 0;
      }
    }
  }

  /// Throws [TolkException] if any pair exceeds the size limit, so that training fails early.
  public static void checkLengths(Corpus source, Corpus target) {
    for (int pair = 0; pair < source.size(); pair++) {
      try {
        checkLengths(source.length(pair), target.length(pair));
      } catch (TolkException e) {
        throw e.atLine(pair + 1L);
      }
    }
  }

  private static void checkLengths(int n, int m) {
    if ((long) m * n > MAX_CELLS || Math.max(m, n) > Link.MAX_LENGTH) {
      throw new TolkException(
          "a pair of "
              + n
              + " and "
              + m
              + " words exceeds the limit of 2048 times 2048; split it into sentences, or use --aligner diagonal");
    }
  }

  private int getOriginRow(int position) {
    return position == 0 ? JumpDistribution.START_ROW : jumps.getOriginRow(e[position - 1]);
  }

  /// Runs the forward and backward passes, and returns the log likelihood.
  ///
  /// @param counts if not null, accumulates the expected jump counts; see
  ///   [JumpDistribution#allocateCounts]
  public double run(long @Nullable [] counts) {
    Arrays.fill(alphas, 0, n + 1, 0);
    alphas[0] = 1;
    double logLikelihood = 0;
    for (int j = 0; j < f.length; j++) {
      logLikelihood += Math.log(stepForward(j));
    }
    logLikelihood += Math.log(initializeBeta(counts));
    Arrays.fill(destinationMass, 0, n + 1 + 2 * MAX_NEAR_JUMP, 0);
    for (int j = f.length - 1; j >= 0; j--) {
      stepBackward(j, counts);
    }
    return logLikelihood;
  }

  /// Returns the conditional probability of word `j`, and stores the forward probabilities of its
  /// links in [#posteriors].
  private float stepForward(int j) {
    int previousRow = j * (n + 1);
    int nextRow = previousRow + n + 1;
    int emissionRow = jumps.getEmissionRow(f[j]);
    Arrays.fill(destinationMass, 0, n + 1 + 2 * MAX_NEAR_JUMP, 0);
    float farMass = 0;
    for (int i = 0; i <= n; i++) {
      if (alphas[previousRow + i] < PRUNING_THRESHOLD) {
        alphas[previousRow + i] = 0;
      } else {
        farMass += distributeJumps(i, previousRow + i, emissionRow) / n;
      }
    }
    float nullTransition = nullProbability * nullEmissions[j];
    float sum = nullTransition;
    for (int i = 0; i < n; i++) {
      posteriors[j * n + i] =
          (destinationMass[MAX_NEAR_JUMP + i + 1] + farMass) * emissions[j * n + i];
      sum += posteriors[j * n + i];
    }
    float scale = 1 / sum;
    alphas[nextRow] = alphas[previousRow] * nullTransition * scale;
    for (int i = 0; i < n; i++) {
      alphas[nextRow + i + 1] =
          (alphas[previousRow + i + 1] * nullTransition + posteriors[j * n + i]) * scale;
    }
    scales[j] = scale;
    return sum;
  }

  /// Adds the near jumps from position `i` to [#destinationMass], and returns the mass of the far
  /// jump.
  private float distributeJumps(int i, int cell, int emissionRow) {
    float total = 0;
    for (int bucket = 0; bucket < BUCKET_COUNT; bucket++) {
      total += originFactors[i * BUCKET_COUNT + bucket] * weights[emissionRow + bucket];
    }
    jumpNormalizers[cell] = (1 - nullProbability) / total;
    float mass = alphas[cell] * jumpNormalizers[cell];
    for (int bucket = 0; bucket < FAR_BUCKET; bucket++) {
      destinationMass[i + bucket] +=
          mass * originFactors[i * BUCKET_COUNT + bucket] * weights[emissionRow + bucket];
    }
    return mass * originFactors[i * BUCKET_COUNT + FAR_BUCKET] * weights[emissionRow + FAR_BUCKET];
  }

  /// Initializes [#beta] from the final jump to n + 1, and returns that jump's total weight.
  private float initializeBeta(long @Nullable [] counts) {
    int lastRow = f.length * (n + 1);
    float total = 0;
    for (int i = 0; i <= n; i++) {
      int bucket = n + 1 - i + MAX_NEAR_JUMP;
      beta[i] =
          weights[getOriginRow(i) + FAR_BUCKET] / n
              + (bucket < FAR_BUCKET ? weights[getOriginRow(i) + bucket] : 0);
      total += beta[i] * alphas[lastRow + i];
    }
    for (int i = 0; i <= n; i++) {
      beta[i] /= total;
      if (counts != null) {
        counts[getOriginRow(i) + Math.min(n + 1 - i + MAX_NEAR_JUMP, FAR_BUCKET)] +=
            FixedPoint.of(beta[i] * alphas[lastRow + i]);
      }
    }
    return total;
  }

  /// Completes the posteriors of word `j`, and updates [#beta] to the preceding word.
  private void stepBackward(int j, long @Nullable [] counts) {
    int emissionRow = jumps.getEmissionRow(f[j]);
    float farMass = 0;
    for (int i = 0; i < n; i++) {
      float scaledBeta = beta[i + 1] * scales[j];
      posteriors[j * n + i] *= scaledBeta;
      destinationMass[MAX_NEAR_JUMP + i + 1] = scaledBeta * emissions[j * n + i];
      farMass += destinationMass[MAX_NEAR_JUMP + i + 1];
    }
    farMass /= n;
    float nullTransition = nullProbability * nullEmissions[j] * scales[j];
    for (int i = 0, cell = j * (n + 1); i <= n; i++, cell++) {
      if (alphas[cell] == 0) {
        beta[i] = 0;
        continue;
      }
      float jumpSum =
          originFactors[i * BUCKET_COUNT + FAR_BUCKET]
              * weights[emissionRow + FAR_BUCKET]
              * farMass;
      for (int bucket = 0; bucket < FAR_BUCKET; bucket++) {
        jumpSum +=
            originFactors[i * BUCKET_COUNT + bucket]
                * weights[emissionRow + bucket]
                * destinationMass[i + bucket];
      }
      beta[i] = beta[i] * nullTransition + jumpNormalizers[cell] * jumpSum;
      float mass = alphas[cell] * jumpNormalizers[cell];
      if (counts != null && mass * jumpSum > MIN_JUMP_POSTERIOR) {
        countJumps(i, emissionRow, mass, farMass, counts);
      }
    }
  }

  private void countJumps(int i, int emissionRow, float mass, float farMass, long[] counts) {
    int originRow = getOriginRow(i);
    for (int bucket = 0; bucket < BUCKET_COUNT; bucket++) {
      long count =
          FixedPoint.of(
              mass
                  * originFactors[i * BUCKET_COUNT + bucket]
                  * weights[emissionRow + bucket]
                  * (bucket == FAR_BUCKET ? farMass : destinationMass[i + bucket]));
      counts[originRow + bucket] += count;
      counts[emissionRow + bucket] += count;
    }
  }
}
