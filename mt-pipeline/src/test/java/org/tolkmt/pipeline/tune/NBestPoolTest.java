package org.tolkmt.pipeline.tune;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.tolkmt.api.search.FeatureSchema;
import org.tolkmt.api.search.FeatureVector;
import org.tolkmt.api.tune.Metric;
import org.tolkmt.core.Plugins;
import org.tolkmt.core.tune.NBestPool;
import org.tolkmt.core.tune.WeightSpace;

class NBestPoolTest {
  private final Metric metric = Plugins.defaultContext().registry().get(Metric.class, "bleu");
  private final FeatureSchema schema =
      new FeatureSchema(
          List.of(
              new FeatureSchema.Entry("fixed", 0, 1, false),
              new FeatureSchema.Entry("tuned", 1, 2, true)));
  private final WeightSpace space =
      new WeightSpace(schema, new FeatureVector(new float[] {-100, 1, 2}, Map.of()));
  private final NBestPool pool =
      new NBestPool(metric, List.of(List.of("a b c d"), List.of("e f g h")), space);

  private static FeatureVector createVector(float... dense) {
    return new FeatureVector(dense, Map.of());
  }

  @Test
  void candidatesAreDistinctByTextAndValuesWithinASentence() {
    FeatureVector first = createVector(0, 1, 2);
    pool.addCandidates(0, List.of("a b", "a c"), List.of(first, first));
    NBestPool.ScoredList repeated =
        pool.scoreCandidates(0, List.of("a b", "a b"), List.of(first, createVector(0, 1, 3)));
    pool.add(repeated);
    pool.addCandidates(1, List.of("a b"), List.of(first));
    assertThat(pool.get(0).size()).isEqualTo(3);
    assertThat(pool.get(1).size()).isEqualTo(1);
    assertThat(repeated.bestStatistics())
        .isEqualTo(metric.judge(List.of("a b c d")).statistics("a b"));
  }

  @Test
  void aCandidateIsScoredAgainstAllReferences() {
    NBestPool twoReferences = new NBestPool(metric, List.of(List.of("a b c d", "e f g h")), schema);
    twoReferences.addCandidates(0, List.of("e f g h"), List.of(createVector(0, 1, 2)));
    assertThat(twoReferences.evaluate(new double[2])).isGreaterThan(99.9);
  }

  @Test
  void scoresAndSumsCoverTunableDenseAndSparseValuesAcrossRounds() {
    pool.addCandidates(
        0, List.of("a"), List.of(new FeatureVector(new float[] {9, 1, 2}, Map.of("tuned:x", 2f))));
    pool.addCandidates(
        0,
        List.of("a b c"),
        List.of(new FeatureVector(new float[] {9, 3, 4}, Map.of("fixed:z", 7f, "tuned:y", 5f))));
    double[] weights = {1, 10, 100, 1000};
    assertThat(pool.getDenseSize()).isEqualTo(2);
    assertThat(pool.get(0).score(0, weights)).isEqualTo(221);
    assertThat(pool.get(0).score(1, weights)).isEqualTo(5043);

    double[] sum = {1, 1, 1, 1};
    pool.get(0).addFeatures(1, 2, sum);
    assertThat(sum).containsExactly(7, 9, 1, 11);

    double[] statistics = new double[metric.size()];
    pool.get(0).addStatistics(1, statistics);
    assertThat(statistics).isEqualTo(metric.judge(List.of("a b c d")).statistics("a b c"));

    assertThat(space.toWeights(weights).dense()).containsExactly(-100, 1, 10);
    assertThat(space.toWeights(weights).sparse())
        .isEqualTo(Map.of("tuned:x", 100f, "tuned:y", 1000f));
  }
}
