package org.tolkmt.api.phrase;

import org.tolkmt.api.Component;
import org.tolkmt.api.CountOfCounts;

/// Estimates phrase translation probabilities from extraction counts.
public interface PhraseScorer extends Component {
  /// Returns an estimator, used in both directions, for a table whose phrase pairs have the count
  /// of counts `pairs`.
  Estimator createEstimator(CountOfCounts pairs);

  /// Estimates conditional phrase probabilities. Thread-safe.
  @FunctionalInterface
  interface Estimator {
    /// Returns the probability, above 0, of the phrase `predicted` given the phrase `given`, where
    /// the pair was extracted `pairCount` times.
    double estimateProbability(long pairCount, PhraseCounts given, PhraseCounts predicted);
  }

  /// The marginal counts of one phrase.
  ///
  /// @param count the number of times that it was extracted
  /// @param translationCount the number of distinct phrases that it was extracted with
  record PhraseCounts(long count, long translationCount) {}
}
