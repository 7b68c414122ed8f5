package org.tolkmt.lm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tolkmt.core.corpus.WhiteSpace;
import org.tolkmt.testkit.Corpora;

class MixtureTest {
  private Models models;

  @BeforeEach
  void setUp(@TempDir Path directory) {
    models = new Models(directory);
  }

  private NgramModel mix(List<NgramModel> components, double... weights) {
    Path file = models.newFile(".lm");
    new Mixture(components).save(weights, file, ModelFormat.FAST, Models.CONTEXT);
    return Models.open(file);
  }

  @ParameterizedTest
  @CsvSource({"kneser-ney,katz", "none,witten-bell", "add-k,absolute"})
  void probabilitiesAfterAnyContextSumToOne(String first, String second) {
    Random random = new Random(1);
    List<NgramModel> components =
        List.of(
            models.train(
                new NgramTrainer().order(4).smoothing(first),
                Corpora.generateLines(random, 30, "w", 30, 10)),
            models.train(
                new NgramTrainer().order(2).smoothing(second).prune(List.of(0, 1)),
                Corpora.generateLines(random, 300, "w", 12, 10)),
            models.train(new NgramTrainer().order(1), List.of("other words")));
    Models.assertSumsToOne(mix(components, 5, 3, 2), random);
  }

  @Test
  void aListedNgramHasTheInterpolatedProbability() {
    NgramModel first = models.train(new NgramTrainer().order(3), List.of("a b c", "c a"));
    NgramModel second = models.train(new NgramTrainer().order(2), List.of("c b a", "a a c"));
    NgramModel mixed = mix(List.of(first, second), 3, 1);
    for (String ngram : List.of("a", "a b", "b a", "a b c")) {
      assertThat(Models.getProbability(mixed, ngram))
          .isCloseTo(
              0.75 * Models.getProbability(first, ngram)
                  + 0.25 * Models.getProbability(second, ngram),
              within(1e-6));
    }
  }

  @Test
  void fittedWeightsMaximizeLikelihoodOverGrid() {
    Random random = new Random(2);
    List<NgramModel> components =
        Stream.of(10, 60)
            .map(words ->
                models.train(
                    new NgramTrainer().order(1),
                    Corpora.generateLines(random, 500, "w", words, 10)))
            .toList();
    List<List<String>> heldOut =
        Corpora.generateLines(random, 200, "w", 20, 10).stream().map(WhiteSpace::split).toList();
    ToDoubleFunction<NgramModel> likelihood =
        model -> heldOut.stream().mapToDouble(model::score).sum();
    double best =
        likelihood.applyAsDouble(mix(components, new Mixture(components).fitWeights(heldOut)));
    for (int tenths = 0; tenths <= 10; tenths++) {
      assertThat(likelihood.applyAsDouble(mix(components, tenths, 10 - tenths)))
          .isLessThan(best + 1e-3);
    }
  }
}
