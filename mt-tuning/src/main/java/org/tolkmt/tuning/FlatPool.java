package org.tolkmt.tuning;

import org.tolkmt.api.tune.CandidatePool;

/// Assigns consecutive indices to all candidates of a [CandidatePool], in sentence order.
final class FlatPool {
  private final CandidatePool pool;
  private final int[] offsets;

  FlatPool(CandidatePool pool) {
    this.pool = pool;
    offsets = new int[pool.size() + 1];
    for (int sentence = 0; sentence < pool.size(); sentence++) {
      offsets[sentence + 1] = offsets[sentence] + pool.get(sentence).size();
    }
  }

  CandidatePool pool() {
    return pool;
  }

  /// Returns the index of the first candidate of `sentence`, which is also the exclusive end of the
  /// previous sentence's range.
  int getOffset(int sentence) {
    return offsets[sentence];
  }

  /// Returns the dot product of each candidate's feature vector with `vector`.
  double[] computeScores(double[] vector) {
    double[] scores = new double[offsets[pool.size()]];
    for (int sentence = 0; sentence < pool.size(); sentence++) {
      CandidatePool.Candidates candidates = pool.get(sentence);
      for (int candidate = 0; candidate < candidates.size(); candidate++) {
        scores[offsets[sentence] + candidate] = candidates.score(candidate, vector);
      }
    }
    return scores;
  }
}
