package org.tolkmt.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.tolkmt.api.tune.Metric;

/// The contract of a [Metric].
public abstract class MetricContract extends Contract<Metric> {
  private static final String REFERENCE = "the old man sat on a green bench";

  protected MetricContract(String... specs) {
    super(Metric.class, specs);
  }

  @ComponentTest
  void qualityIncreasesWithSimilarityToTheReference(Metric metric) {
    Metric.Judge judge = metric.judge(List.of(REFERENCE));
    double perfect = metric.quality(judge.statistics(REFERENCE));
    double similar = metric.quality(judge.statistics("the old man sat on a red sofa"));
    double unrelated = metric.quality(judge.statistics("six quick zips"));
    assertEquals(100, perfect, 1, "the quality of the reference itself");
    assertTrue(
        perfect > similar && similar > unrelated,
        "quality must decrease: " + List.of(perfect, similar, unrelated));
    assertTrue(
        metric.referenceLength(judge.statistics("")) > 0, "the reference length must be positive");
  }

  @ComponentTest
  void scoresAreFiniteForBlankLinesAndMultipleReferences(Metric metric) {
    for (List<String> references :
        List.of(List.of(""), List.of(REFERENCE), List.of(REFERENCE, "a man"))) {
      for (String translation : List.of("", "a man")) {
        double[] statistics = metric.judge(references).statistics(translation);
        assertEquals(metric.size(), statistics.length);
        assertTrue(
            Double.isFinite(metric.score(statistics)),
            "'" + translation + "' against " + references);
      }
    }
  }
}
