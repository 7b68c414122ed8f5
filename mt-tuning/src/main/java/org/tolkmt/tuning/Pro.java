package org.tolkmt.tuning;

import com.google.auto.service.AutoService;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.Context;
import org.tolkmt.api.Setting;
import org.tolkmt.api.tune.CandidatePool;
import org.tolkmt.api.tune.Metric;
import org.tolkmt.api.tune.Tuner;
import org.tolkmt.core.Parallel;

/// Pairwise ranking optimisation (Hopkins and May 2011): logistic regression that classifies which
/// of two candidates is better. A candidate is scored together with the other sentences' current
/// 1-best candidates, because sentence-level metrics favour short translations (Nakov, Guzmán and
/// Vogel 2012).
@AutoService(Tuner.class)
public final class Pro extends AbstractComponent implements Tuner {
  private static final int ITERATIONS = 60;
  private static final double INITIAL_STEP_SIZE = 0.01;

  private final Setting<Integer> pairs =
      integer("pairs", 50, 1, 10_000, "number of candidate pairs sampled per sentence");
  private final Setting<Double> l2 = real("l2", 0.001, 0, 1000, "L2 regularisation coefficient");

  /// Two candidates of one sentence. `gap` is the absolute difference of their metric scores.
  private record Pair(CandidatePool.Candidates candidates, int better, int worse, double gap) {}

  public Pro() {
    super("pro", "pairwise ranking optimisation: learns which of two candidates is better");
  }

  @Override
  public double[] optimize(CandidatePool pool, double[] start, Context context) {
    double[] corpusStatistics = new double[pool.metric().size()];
    for (int sentence = 0; sentence < pool.size(); sentence++) {
      pool.get(sentence).addStatistics(pool.get(sentence).best(start), corpusStatistics);
    }
    long[] seeds = new SplittableRandom(context.seed()).longs(pool.size()).toArray();
    List<Pair> sample =
        Parallel.map(
                context.threads(),
                pool.size(),
                sentence ->
                    samplePairs(
                        pool.get(sentence),
                        computeGains(pool.metric(), pool.get(sentence), start, corpusStatistics),
                        new SplittableRandom(seeds[sentence])))
            .stream()
            .flatMap(List::stream)
            .toList();
    return sample.isEmpty() ? start : fitLogisticRegression(sample, start);
  }

  /// Returns, for each candidate, the corpus-level metric when it replaces the sentence's 1-best.
  private static double[] computeGains(
      Metric metric,
      CandidatePool.Candidates candidates,
      double[] weights,
      double[] corpusStatistics) {
    double[] bestStatistics = new double[corpusStatistics.length];
    candidates.addStatistics(candidates.best(weights), bestStatistics);
    double[] total = new double[corpusStatistics.length];
    double[] gains = new double[candidates.size()];
    for (int candidate = 0; candidate < gains.length; candidate++) {
      Arrays.setAll(total, i -> corpusStatistics[i] - bestStatistics[i]);
      candidates.addStatistics(candidate, total);
      gains[candidate] = metric.quality(total);
    }
    return gains;
  }

  private List<Pair> samplePairs(
      CandidatePool.Candidates candidates, double[] gains, SplittableRandom random) {
    List<Pair> sampled = new ArrayList<>();
    for (int k = 0; k < pairs.get(); k++) {
      int a = random.nextInt(gains.length);
      int b = random.nextInt(gains.length);
      if (gains[a] != gains[b]) {
        sampled.add(
            new Pair(
                candidates,
                gains[a] > gains[b] ? a : b,
                gains[a] > gains[b] ? b : a,
                Math.abs(gains[a] - gains[b])));
      }
    }
    return sampled;
  }

  /** Gradient descent with the step sizes of Barzilai and Borwein (1988). */
  private double[] fitLogisticRegression(List<Pair> sample, double[] start) {
    double[] weights = start.clone();
    double[] gradient = computeGradient(sample, weights);
    double step = INITIAL_STEP_SIZE;
    for (int iteration = 0;
        iteration < ITERATIONS && step > 0 && Double.isFinite(step);
        iteration++) {
      for (int i = 0; i < weights.length; i++) {
        weights[i] -= step * gradient[i];
      }
      double[] nextGradient = computeGradient(sample, weights);
      double curvature = 0;
      double squaredNorm = 0;
      for (int i = 0; i < weights.length; i++) {
        curvature -= step * gradient[i] * (nextGradient[i] - gradient[i]);
        squaredNorm += (nextGradient[i] - gradient[i]) * (nextGradient[i] - gradient[i]);
      }
      step = curvature / squaredNorm;
      gradient = nextGradient;
    }
    return weights;
  }

  /// Returns the gradient of the L2-regularised mean logistic loss, with each pair weighted by its
  /// `gap`.
  private double[] computeGradient(List<Pair> sample, double[] weights) {
    double[] gradient = Arrays.stream(weights).map(weight -> l2.get() * weight).toArray();
    double gapSum = sample.stream().mapToDouble(Pair::gap).sum();
    for (Pair pair : sample) {
      double margin =
          pair.candidates.score(pair.better, weights) - pair.candidates.score(pair.worse, weights);
      double error = pair.gap / gapSum / (1 + Math.exp(margin));
      pair.candidates.addFeatures(pair.better, -error, gradient);
      pair.candidates.addFeatures(pair.worse, error, gradient);
    }
    return gradient;
  }
}
