package org.tolkmt.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.tolkmt.api.lm.Smoothing;

/// The contract of a [Smoothing] method.
public abstract class SmoothingContract extends Contract<Smoothing> {
  private static final int UNSEEN_WORD_COUNT = 5;

  protected SmoothingContract(String... specs) {
    super(Smoothing.class, specs);
  }

  @ComponentTest
  void probabilitiesSumToOneAfterAnyContext(Smoothing smoothing) {
    for (int[] counts : Corpora.createCountSamples()) {
      int vocabularySize = counts.length + UNSEEN_WORD_COUNT;
      double[] uniform = new double[vocabularySize];
      Arrays.fill(uniform, 1.0 / vocabularySize);
      double[] skewed =
          IntStream.rangeClosed(1, vocabularySize)
              .mapToDouble(w -> 2.0 * w / vocabularySize / (vocabularySize + 1))
              .toArray();
      // The empty context lists the unseen words too.
      assertValidDistribution(
          smoothing, 1, new ArrayFollowers(Arrays.copyOf(counts, vocabularySize), uniform));
      assertValidDistribution(smoothing, 2, new ArrayFollowers(counts, skewed));
    }
  }

  private static void assertValidDistribution(
      Smoothing smoothing, int order, ArrayFollowers followers) {
    double weight =
        smoothing.estimator(order, Corpora.toCountOfCounts(followers.counts)).estimate(followers);
    String caseDescription =
        " at order " + order + ", with the counts " + Arrays.toString(followers.counts);
    assertTrue(
        weight >= 0 && Double.isFinite(weight),
        "the back-off weight is " + weight + caseDescription);
    double sum =
        weight
            * Arrays.stream(
                    followers.lowerOrderProbabilities,
                    followers.size(),
                    followers.lowerOrderProbabilities.length)
                .sum();
    for (double probability : followers.probabilities) {
      assertTrue(
          probability >= 0 && probability <= 1,
          "a probability is " + probability + caseDescription);
      sum += probability;
    }
    if (smoothing.isNormalized()) {
      assertEquals(1, sum, 1e-9, "the probabilities do not sum to 1" + caseDescription);
    }
  }

  /// The followers are the first words of the vocabulary.
  private static final class ArrayFollowers implements Smoothing.Followers {
    final int[] counts;
    final double[] lowerOrderProbabilities;
    final double[] probabilities;

    ArrayFollowers(int[] counts, double[] lowerOrderProbabilities) {
      this.counts = counts;
      this.lowerOrderProbabilities = lowerOrderProbabilities;
      probabilities = new double[counts.length];
      Arrays.fill(probabilities, Double.NaN);
    }

    @Override
    public int size() {
      return counts.length;
    }

    @Override
    public int count(int follower) {
      return counts[follower];
    }

    @Override
    public long total() {
      return IntStream.of(counts).sum();
    }

    @Override
    public int vocabularySize() {
      return lowerOrderProbabilities.length;
    }

    @Override
    public double lowerOrder(int follower) {
      return lowerOrderProbabilities[follower];
    }

    @Override
    public void setProbability(int follower, double probability) {
      probabilities[follower] = probability;
    }
  }
}
