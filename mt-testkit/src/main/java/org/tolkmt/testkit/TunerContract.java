package org.tolkmt.testkit;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.search.FeatureSchema;
import org.tolkmt.api.search.FeatureVector;
import org.tolkmt.api.tune.CandidatePool;
import org.tolkmt.api.tune.Metric;
import org.tolkmt.api.tune.Tuner;
import org.tolkmt.core.tune.NBestPool;

/// The contract of a [Tuner].
public abstract class TunerContract extends Contract<Tuner> {
  protected TunerContract(String... specs) {
    super(Tuner.class, specs);
  }

  @ComponentTest
  void improvesPoorWeightsAtAnyThreadCount(Tuner tuner) {
    CandidatePool pool = createPool(30, new double[] {1, -0.5, 0.25});
    double[] initialWeights = {0.1, 0.4, -0.5};
    double[] argument = initialWeights.clone();
    double[] tuned = tuner.optimize(pool, argument, context);
    assertArrayEquals(initialWeights, argument, "the initial weights must not be modified");
    assertEquals(initialWeights.length, tuned.length);
    assertTrue(
        pool.evaluate(tuned) > pool.evaluate(initialWeights) + 10,
        "quality must improve by 10, but went from "
            + pool.evaluate(initialWeights)
            + " to "
            + pool.evaluate(tuned));
    assertArrayEquals(
        tuned,
        tuner.optimize(pool, initialWeights, context.withThreads(3)),
        "the weights depend on the thread count");
  }

  @ComponentTest
  void acceptsAPoolWithOneCandidatePerSentence(Tuner tuner) {
    double[] tuned =
        tuner.optimize(createPool(1, new double[] {1, 1}), new double[] {0.5, 0.5}, context);
    assertTrue(Arrays.stream(tuned).allMatch(Double::isFinite), Arrays.toString(tuned));
  }

  /// Random candidates for 100 sentences. Each text is its own quality, the logistic function of
  /// the candidate's score under `trueWeights`.
  private static CandidatePool createPool(int candidateCount, double[] trueWeights) {
    NBestPool pool =
        new NBestPool(
            new ParsedQuality(),
            Collections.nCopies(100, List.of("")),
            FeatureSchema.of("random", trueWeights.length, true));
    Random random = new Random(1);
    for (int sentence = 0; sentence < pool.size(); sentence++) {
      List<String> texts = new ArrayList<>();
      List<FeatureVector> features = new ArrayList<>();
      while (texts.size() < candidateCount) {
        float[] values = new float[trueWeights.length];
        double score = 0;
        for (int i = 0; i < values.length; i++) {
          values[i] = (float) random.nextDouble(-1, 1);
          score += trueWeights[i] * values[i];
        }
        texts.add(Double.toString(1 / (1 + Math.exp(-score))));
        features.add(new FeatureVector(values, Map.of()));
      }
      pool.addCandidates(sentence, texts, features);
    }
    return pool;
  }

  /// The statistics are the matching and total token counts of a 20-token sentence.
  private static final class ParsedQuality extends AbstractComponent implements Metric {
    ParsedQuality() {
      super("parsed-quality", "parses a translation as its fraction of matching tokens");
    }

    @Override
    public int size() {
      return 2;
    }

    @Override
    public Judge judge(List<String> references) {
      return text -> new double[] {20 * Double.parseDouble(text), 20};
    }

    @Override
    public double score(double[] statistics) {
      return 100 * statistics[0] / statistics[1];
    }

    @Override
    public double referenceLength(double[] statistics) {
      return statistics[1];
    }
  }
}
