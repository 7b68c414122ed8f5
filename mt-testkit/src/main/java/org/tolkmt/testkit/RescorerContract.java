package org.tolkmt.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.tolkmt.api.decode.Rescorer;

/// The contract of a [Rescorer].
public abstract class RescorerContract extends Contract<Rescorer> {
  protected RescorerContract(String... specs) {
    super(Rescorer.class, specs);
  }

  @ComponentTest
  void givesEachTranslationAFiniteScore(Rescorer rescorer) {
    assertTrue(rescorer.candidates() >= 1, "candidates() must be at least 1");
    Rescorer.Ranker ranker = rescorer.createRanker(context.registry());
    for (List<String> translations : List.of(List.of(""), List.of("the house", "a house", ""))) {
      double[] scores =
          IntStream.range(0, translations.size()).mapToDouble(k -> -1000.0 - k).toArray();
      double[] newScores = ranker.rescore("das Haus", translations, scores);
      assertEquals(translations.size(), newScores.length);
      assertTrue(Arrays.stream(newScores).allMatch(Double::isFinite), Arrays.toString(newScores));
    }
  }
}
