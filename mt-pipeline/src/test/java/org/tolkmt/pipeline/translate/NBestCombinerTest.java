package org.tolkmt.pipeline.translate;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tolkmt.api.search.Explanation;
import org.tolkmt.api.search.FeatureVector;
import org.tolkmt.api.search.Hypothesis;

class NBestCombinerTest {
  private static List<NBestCombiner.Ranked> createNBestList(Random random, boolean withTies) {
    return random
        .doubles(1 + random.nextInt(6))
        .map(cost -> withTies ? Math.floor(3 * cost) : cost)
        .sorted()
        .mapToObj(cost -> {
          // The hypothesis's own score is unrelated to the ranking, as after rescoring.
          FeatureVector values = new FeatureVector(new float[] {(float) -cost}, Map.of());
          return new NBestCombiner.Ranked(
              new Hypothesis(
                  List.of(),
                  new int[0],
                  List.of(),
                  values,
                  random.nextDouble(),
                  _ -> new Explanation(List.of(), List.of())),
              values.dense()[0]);
        })
        .toList();
  }

  private static double sumScores(List<Hypothesis> hypotheses) {
    return hypotheses.stream().mapToDouble(each -> each.features().dense()[0]).sum();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void equalsTheBestOfTheCartesianProduct(boolean withTies) {
    Random random = new Random(1);
    for (int trial = 0; trial < 100; trial++) {
      List<List<NBestCombiner.Ranked>> sentences =
          Stream.generate(() -> createNBestList(random, withTies))
              .limit(2 + random.nextInt(3))
              .toList();
      List<List<Hypothesis>> product = List.of(List.of());
      for (List<NBestCombiner.Ranked> sentence : sentences) {
        List<List<Hypothesis>> extended = new ArrayList<>();
        for (List<Hypothesis> prefix : product) {
          for (NBestCombiner.Ranked next : sentence) {
            extended.add(Stream.concat(prefix.stream(), Stream.of(next.hypothesis())).toList());
          }
        }
        product = extended;
      }
      int count = 1 + random.nextInt(30);
      List<Double> expectedScores =
          product.stream()
              .map(NBestCombinerTest::sumScores)
              .sorted(Comparator.reverseOrder())
              .limit(count)
              .toList();

      List<List<Hypothesis>> actual = NBestCombiner.combine(sentences, count);

      assertThat(actual.stream().map(NBestCombinerTest::sumScores).toList())
          .isEqualTo(expectedScores);
      assertThat(actual).doesNotHaveDuplicates().allMatch(product::contains);
    }
  }
}
