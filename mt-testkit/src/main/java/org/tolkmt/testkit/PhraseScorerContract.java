package org.tolkmt.testkit;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.stream.IntStream;
import org.tolkmt.api.phrase.PhraseScorer;

/// The contract of a [PhraseScorer].
public abstract class PhraseScorerContract extends Contract<PhraseScorer> {
  protected PhraseScorerContract(String... specs) {
    super(PhraseScorer.class, specs);
  }

  @ComponentTest
  void probabilitiesArePositiveAndSumToAtMostOne(PhraseScorer scorer) {
    for (int[] counts : Corpora.createCountSamples()) {
      PhraseScorer.Estimator estimator = scorer.createEstimator(Corpora.toCountOfCounts(counts));
      PhraseScorer.PhraseCounts given =
          new PhraseScorer.PhraseCounts(IntStream.of(counts).sum(), counts.length);
      double sum = 0;
      for (int count : counts) {
        double probability =
            estimator.estimateProbability(count, given, new PhraseScorer.PhraseCounts(count, 1));
        assertTrue(probability > 0, "a probability must be positive, not " + probability);
        sum += probability;
      }
      assertTrue(sum <= 1 + 1e-9, "the translations of one phrase sum to " + sum);
    }
  }
}
