package org.tolkmt.align.model2;

import java.util.concurrent.atomic.AtomicLongArray;
import org.tolkmt.align.em.EmIterations;
import org.tolkmt.align.em.FixedPoint;

/// Model 2's alignment table a(i | j, n). As in GIZA++, it omits the target length to reduce
/// sparsity. Pairs longer than [EmIterations#MAX_LENGTH] use the uniform prior.
public final class LearnedPrior implements AlignmentPrior {
  private static final int SIZE = EmIterations.MAX_LENGTH + 1;

  /// The pseudo-count of each position, which avoids zero probabilities for rare (j, n).
  private static final double SMOOTHING = 0.2;

  /// Indexed by n, j and i; NULL has i = n.
  private final double[] probabilities = new double[SIZE * SIZE * SIZE];

  private final AtomicLongArray counts = new AtomicLongArray(probabilities.length);

  public LearnedPrior() {
    normalize();
  }

  private static int getRowOffset(int j, int n) {
    return (n * SIZE + j) * SIZE;
  }

  @Override
  public double fill(int j, int m, int n, double[] out) {
    if (Math.max(m, n) >= SIZE) {
      return UNIFORM.fill(j, m, n, out);
    }
    System.arraycopy(probabilities, getRowOffset(j, n), out, 0, n);
    return probabilities[getRowOffset(j, n) + n];
  }

  @Override
  public void addCounts(int j, int m, int n, double[] posteriors, double nullPosterior) {
    for (int i = 0; i <= n && Math.max(m, n) < SIZE; i++) {
      long count = FixedPoint.of(i < n ? posteriors[i] : nullPosterior);
      if (count > 0) {
        counts.addAndGet(getRowOffset(j, n) + i, count);
      }
    }
  }

  @Override
  public void normalize() {
    for (int n = 0; n < SIZE; n++) {
      for (int j = 0; j < SIZE; j++) {
        double total = 0;
        for (int cell = getRowOffset(j, n); cell <= getRowOffset(j, n) + n; cell++) {
          probabilities[cell] = FixedPoint.toDouble(counts.getAndSet(cell, 0)) + SMOOTHING;
          total += probabilities[cell];
        }
        for (int cell = getRowOffset(j, n); cell <= getRowOffset(j, n) + n; cell++) {
          probabilities[cell] /= total;
        }
      }
    }
  }
}
