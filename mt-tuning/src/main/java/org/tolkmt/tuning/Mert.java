package org.tolkmt.tuning;

import com.google.auto.service.AutoService;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.Context;
import org.tolkmt.api.Setting;
import org.tolkmt.api.tune.CandidatePool;
import org.tolkmt.api.tune.Tuner;
import org.tolkmt.core.Parallel;

/// Minimum error rate training (Och 2003): exact line searches along each axis and several random
/// directions in turn, from the current weights and from random restarts. Sparse weights are not
/// changed.
@AutoService(Tuner.class)
public final class Mert extends AbstractComponent implements Tuner {
  /// A local search ends when no direction improves the metric (0 to 100) by this amount.
  private static final double CONVERGENCE_THRESHOLD = 0.01;

  /// The number of restarts that run in parallel. Each batch is sampled around the best weights so
  /// far (Moore and Quirk 2008).
  private static final int RESTART_BATCH_SIZE = 4;

  /// The standard deviation of a restart's Gaussian noise, relative to the mean absolute weight.
  private static final double RELATIVE_DEVIATION = 0.5;

  private final Setting<Integer> restarts =
      integer("restarts", 20, 0, 10_000, "number of random restarts");
  private final Setting<Integer> randomDirections =
      integer("directions", 4, 0, 1000, "number of random directions in addition to the axes");

  public Mert() {
    super("mert", "minimum error rate training: exact line searches on the metric itself");
  }

  @Override
  public double[] optimize(CandidatePool pool, double[] start, Context context) {
    Random random = new Random(context.seed());
    int denseSize = pool.getDenseSize();
    List<double[]> vectors = new ArrayList<>();
    for (int k = 0; k < denseSize + randomDirections.get(); k++) {
      double[] vector = new double[start.length];
      for (int i = 0; i < denseSize; i++) {
        vector[i] = k >= denseSize ? random.nextGaussian() : i == k ? 1 : 0;
      }
      vectors.add(vector);
    }
    FlatPool flatPool = new FlatPool(pool);
    List<SearchDirection> directions =
        Parallel.map(
            context.threads(), vectors.size(), k -> new SearchDirection(flatPool, vectors.get(k)));
    LineSearch best = new LineSearch(flatPool, start);
    for (int batchStart = 0; batchStart <= restarts.get(); batchStart += RESTART_BATCH_SIZE) {
      List<double[]> points = new ArrayList<>();
      for (int k = batchStart; k < batchStart + RESTART_BATCH_SIZE && k <= restarts.get(); k++) {
        points.add(k == 0 ? start : perturb(best.weights(), denseSize, random));
      }
      for (LineSearch localOptimum :
          Parallel.map(
              context.threads(),
              points.size(),
              k -> findLocalOptimum(flatPool, points.get(k), directions))) {
        best = localOptimum.quality() > best.quality() ? localOptimum : best;
      }
    }
    return best.weights();
  }

  private static double[] perturb(double[] point, int denseSize, Random random) {
    double deviation =
        RELATIVE_DEVIATION * Arrays.stream(point, 0, denseSize).map(Math::abs).average().orElse(0);
    return IntStream.range(0, point.length)
        .mapToDouble(i -> point[i] + (i < denseSize ? deviation * random.nextGaussian() : 0))
        .toArray();
  }

  private static LineSearch findLocalOptimum(
      FlatPool pool, double[] start, List<SearchDirection> directions) {
    LineSearch search = new LineSearch(pool, start);
    // The direction that gave the last improvement need not be searched again.
    for (int k = 0, remainingCount = directions.size();
        remainingCount > 0;
        k = (k + 1) % directions.size()) {
      double previousQuality = search.quality();
      search.optimizeAlong(directions.get(k));
      remainingCount =
          search.quality() >= previousQuality + CONVERGENCE_THRESHOLD
              ? directions.size() - 1
              : remainingCount - 1;
    }
    return search;
  }
}
