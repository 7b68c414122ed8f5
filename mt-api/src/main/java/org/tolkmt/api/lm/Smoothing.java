package org.tolkmt.api.lm;

import java.util.function.IntToDoubleFunction;
import org.tolkmt.api.Component;
import org.tolkmt.api.CountOfCounts;

/// A smoothing method: it estimates n-gram probabilities from counts, and reserves probability mass
/// for unseen n-grams.
public interface Smoothing extends Component {
  /// Returns whether orders below the highest use continuation counts, as in Kneser-Ney smoothing:
  /// the number of distinct words that precede the n-gram.
  default boolean usesContinuationCounts() {
    return false;
  }

  /// Returns whether the probabilities after each context sum to 1. If so, pruning preserves that.
  default boolean isNormalized() {
    return true;
  }

  /// Returns an estimator for the n-grams of length `order`, whose count of counts is `ngrams`.
  Estimator estimator(int order, CountOfCounts ngrams);

  /// Estimates the distribution after one context at a time. Thread-safe.
  @FunctionalInterface
  interface Estimator {
    /// Sets the probability of each of `followers`.
    ///
    /// @return the back-off weight, which multiplies the lower-order probability of any other word
    double estimate(Followers followers);
  }

  /// The words seen after a context, indexed from 0; there is at least one. The followers of the
  /// empty context are the whole vocabulary, in which unseen words, such as the unknown word, have
  /// the count 0.
  interface Followers {
    /// Returns the number of followers.
    int size();

    /// Returns the count of the n-gram that ends with the word at the index `follower`.
    int count(int follower);

    /// Returns the sum of all followers' counts.
    long total();

    /// Returns the vocabulary size, including the unknown word and the end-of-sentence symbol.
    int vocabularySize();

    /// Returns the probability of `follower` after the context without its first word, or the
    /// uniform probability if the context is empty.
    double lowerOrder(int follower);

    /// Sets the smoothed `probability`, not its logarithm, of `follower`.
    void setProbability(int follower, double probability);

    /// Sets each follower's probability to `discountedProbability(count) + weight * lowerOrder`,
    /// where `weight` is the mass that discounting leaves. The first term is 0 for a count of 0.
    ///
    /// @return the back-off weight, `weight`
    default double interpolate(IntToDoubleFunction discountedProbability) {
      double reservedMass = 1;
      for (int w = 0; w < size(); w++) {
        reservedMass -= count(w) == 0 ? 0 : discountedProbability.applyAsDouble(count(w));
      }
      for (int w = 0; w < size(); w++) {
        setProbability(
            w,
            (count(w) == 0 ? 0 : discountedProbability.applyAsDouble(count(w)))
                + reservedMass * lowerOrder(w));
      }
      return reservedMass;
    }

    /// Sets each seen follower's probability to `discountedProbability(count)`, and distributes the
    /// remaining mass over the unseen words only, in proportion to their lower-order probabilities.
    ///
    /// @return the back-off weight
    default double backOff(IntToDoubleFunction discountedProbability) {
      double seenMass = 0;
      double unseenLowerOrderMass = 1;
      for (int w = 0; w < size(); w++) {
        seenMass += count(w) == 0 ? 0 : discountedProbability.applyAsDouble(count(w));
        unseenLowerOrderMass -= count(w) == 0 ? 0 : lowerOrder(w);
      }
      // If every word was seen, the discounted probabilities are renormalized.
      boolean allSeen = unseenLowerOrderMass < 1e-12;
      double weight = allSeen ? 1 : (1 - seenMass) / unseenLowerOrderMass;
      for (int w = 0; w < size(); w++) {
        setProbability(
            w,
            count(w) == 0
                ? weight * lowerOrder(w)
                : discountedProbability.applyAsDouble(count(w)) / (allSeen ? seenMass : 1));
      }
      return weight;
    }
  }
}
