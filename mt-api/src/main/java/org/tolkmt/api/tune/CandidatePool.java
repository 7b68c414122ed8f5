package org.tolkmt.api.tune;

/// The n-best lists of a development set, merged over all tuning rounds. Dense and sparse feature
/// values share one index space, that of the weights given to the [Tuner]. Thread-safe.
public interface CandidatePool {
  /// Returns the metric that the candidates' statistics belong to.
  Metric metric();

  /// Returns the number of sentences.
  int size();

  /// Returns the candidates of the sentence at the 0-based index `sentence`.
  Candidates get(int sentence);

  /// Returns the number of dense values, which precede the sparse ones in a weight array.
  int getDenseSize();

  /// The candidate translations of one sentence, indexed from 0; there is at least one.
  interface Candidates {
    /// Returns the number of candidates.
    int size();

    /// Returns the dot product of the feature values of `candidate` with `weights`.
    double score(int candidate, double[] weights);

    /// Adds the feature values of `candidate`, multiplied by `scale`, to `sum`.
    void addFeatures(int candidate, double scale, double[] sum);

    /// Adds the [Metric] statistics of `candidate` to `sum`, whose length is [Metric#size].
    void addStatistics(int candidate, double[] sum);

    /// Returns the index of the candidate with the highest [#score] under `weights`. Ties go to the
    /// lowest index.
    default int best(double[] weights) {
      int best = 0;
      double bestScore = Double.NEGATIVE_INFINITY;
      for (int candidate = 0; candidate < size(); candidate++) {
        double score = score(candidate, weights);
        if (score > bestScore) {
          best = candidate;
          bestScore = score;
        }
      }
      return best;
    }
  }

  /// Returns the corpus-level [Metric#quality] of the 1-best candidates under `weights`.
  default double evaluate(double[] weights) {
    double[] total = new double[metric().size()];
    for (int sentence = 0; sentence < size(); sentence++) {
      Candidates candidates = get(sentence);
      candidates.addStatistics(candidates.best(weights), total);
    }
    return metric().quality(total);
  }
}
