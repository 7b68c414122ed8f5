package org.tolkmt.tuning;

import java.util.Arrays;
import org.tolkmt.api.tune.CandidatePool.Candidates;
import org.tolkmt.api.tune.Metric;

/** The online update of {@link Mira}. */
final class MiraLearner {
  private static final double DECAY = 0.999;

  private final Metric metric;
  private final double maxStep;
  private final double[] weights;

  /// The sum of each update multiplied by its step index, from which the averaged weights are
  /// computed.
  private final double[] stepWeightedUpdates;

  /// The background corpus for sentence-level scores: an exponentially decayed sum of the hope
  /// candidates' metric statistics.
  private final double[] background;

  private final double[] statistics;

  /// The hope's features minus the fear's during an update, and otherwise all zeros.
  private final double[] difference;

  private long stepCount;

  MiraLearner(Metric metric, double[] start, double maxStep) {
    this.metric = metric;
    this.maxStep = maxStep;
    weights = start.clone();
    stepWeightedUpdates = new double[start.length];
    difference = new double[start.length];
    statistics = new double[metric.size()];
    background = new double[metric.size()];
    Arrays.fill(background, 1);
  }

  /// Updates the weights on one sentence. The hope candidate maximises `score + gain`, and the fear
  /// candidate maximises `score - gain`.
  void update(Candidates candidates) {
    int hope = 0;
    int fear = 0;
    double hopeValue = Double.NEGATIVE_INFINITY;
    double fearValue = Double.NEGATIVE_INFINITY;
    for (int candidate = 0; candidate < candidates.size(); candidate++) {
      double score = candidates.score(candidate, weights);
      double gain = computeGain(candidates, candidate);
      if (score + gain > hopeValue) {
        hope = candidate;
        hopeValue = score + gain;
      }
      if (score - gain > fearValue) {
        fear = candidate;
        fearValue = score - gain;
      }
    }
    double margin = computeGain(candidates, hope) - computeGain(candidates, fear);
    if (margin > 0) {
      enforceMargin(candidates, hope, fear, margin);
      Arrays.setAll(background, i -> background[i] * DECAY);
      candidates.addStatistics(hope, background);
    }
    stepCount++;
  }

  /// Applies the minimum-norm update that makes `hope` outscore `fear` by `margin`, with the step
  /// size clipped to `maxStep`.
  private void enforceMargin(Candidates candidates, int hope, int fear, double margin) {
    double loss = margin - (candidates.score(hope, weights) - candidates.score(fear, weights));
    addDifference(candidates, hope, fear, 1, difference);
    double squaredNorm = candidates.score(hope, difference) - candidates.score(fear, difference);
    addDifference(candidates, hope, fear, -1, difference);
    if (loss > 0 && squaredNorm > 0) {
      double step = Math.min(maxStep, loss / squaredNorm);
      addDifference(candidates, hope, fear, step, weights);
      addDifference(candidates, hope, fear, step * stepCount, stepWeightedUpdates);
    }
  }

  private static void addDifference(
      Candidates candidates, int hope, int fear, double scale, double[] sum) {
    candidates.addFeatures(hope, scale, sum);
    candidates.addFeatures(fear, -scale, sum);
  }

  /// Returns the metric (0 to 1) of the background corpus plus `candidate`, multiplied by the
  /// reference length so that gain differences do not depend on the background's size.
  private double computeGain(Candidates candidates, int candidate) {
    System.arraycopy(background, 0, statistics, 0, statistics.length);
    candidates.addStatistics(candidate, statistics);
    return metric.quality(statistics) / 100 * metric.referenceLength(statistics);
  }

  /// Returns the mean of the weight vectors over all steps so far.
  double[] computeAveragedWeights() {
    double[] averaged = new double[weights.length];
    Arrays.setAll(averaged, i -> weights[i] - stepWeightedUpdates[i] / Math.max(stepCount, 1));
    return averaged;
  }
}
