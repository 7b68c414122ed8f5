package org.example.tolk;

import com.google.auto.service.AutoService;
import java.util.Arrays;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.Context;
import org.tolkmt.api.Setting;
import org.tolkmt.api.tune.CandidatePool;
import org.tolkmt.api.tune.CandidatePool.Candidates;
import org.tolkmt.api.tune.Metric;
import org.tolkmt.api.tune.Tuner;

/// The averaged perceptron: moves the weights from the 1-best candidate's feature values towards
/// those of the oracle, the candidate with the best sentence-level metric.
@AutoService(Tuner.class)
public final class Perceptron extends AbstractComponent implements Tuner {
  private final Setting<Integer> epochs = integer("epochs", 20, 1, 1000, "passes over the pool");
  private final Setting<Double> rate = real("rate", 0.002, 1e-6, 1, "learning rate");

  public Perceptron() {
    super("perceptron", "the averaged perceptron, with updates towards each sentence's oracle");
  }

  @Override
  public double[] optimize(CandidatePool pool, double[] initialWeights, Context context) {
    int[] oracles = new int[pool.size()];
    Arrays.setAll(
        oracles, sentence -> findOracle(pool.get(sentence), pool.metric().forSentences()));
    double[] weights = initialWeights.clone();
    double[] weightSum = new double[initialWeights.length];
    for (int epoch = 0; epoch < epochs.get(); epoch++) {
      for (int sentence = 0; sentence < pool.size(); sentence++) {
        Candidates candidates = pool.get(sentence);
        candidates.addFeatures(candidates.best(weights), -rate.get(), weights);
        candidates.addFeatures(oracles[sentence], rate.get(), weights);
      }
      Arrays.setAll(weightSum, i -> weightSum[i] + weights[i]);
    }
    return weightSum;
  }

  private static int findOracle(Candidates candidates, Metric metric) {
    int best = 0;
    double bestQuality = Double.NEGATIVE_INFINITY;
    for (int candidate = 0; candidate < candidates.size(); candidate++) {
      double[] statistics = new double[metric.size()];
      candidates.addStatistics(candidate, statistics);
      if (metric.quality(statistics) > bestQuality) {
        best = candidate;
        bestQuality = metric.quality(statistics);
      }
    }
    return best;
  }
}
