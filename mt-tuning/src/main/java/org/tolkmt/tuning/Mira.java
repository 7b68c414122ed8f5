package org.tolkmt.tuning;

import com.google.auto.service.AutoService;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.Context;
import org.tolkmt.api.Setting;
import org.tolkmt.api.tune.CandidatePool;
import org.tolkmt.api.tune.Tuner;
import org.tolkmt.core.Parallel;

/// K-best batch MIRA (Cherry and Foster 2012). Its result depends on the sentence order, so several
/// random orders run in parallel and their weights are averaged.
@AutoService(Tuner.class)
public final class Mira extends AbstractComponent implements Tuner {
  private final Setting<Double> c =
      real("c", 1, 0.0001, 100_000, "maximum step size, multiplied by the sentence count");
  private final Setting<Integer> epochs =
      integer("epochs", 30, 1, 10_000, "number of passes over the n-best lists");
  private final Setting<Integer> runs =
      integer("runs", 2, 1, 100, "number of random sentence orders to average over");

  public Mira() {
    super("mira", "k-best batch MIRA: large-margin updates on hope and fear candidates");
  }

  @Override
  public double[] optimize(CandidatePool pool, double[] start, Context context) {
    SplittableRandom seeds = new SplittableRandom(context.seed());
    long[] runSeeds = seeds.longs(runs.get()).toArray();
    double[] mean = new double[start.length];
    for (double[] result :
        Parallel.map(
            context.threads(),
            runs.get(),
            run -> runEpochs(pool, start, new Random(runSeeds[run])))) {
      Arrays.setAll(mean, i -> mean[i] + result[i] / runs.get());
    }
    return mean;
  }

  /** Returns the averaged weights of the epoch that scores best on the pool. */
  private double[] runEpochs(CandidatePool pool, double[] start, Random random) {
    MiraLearner learner = new MiraLearner(pool.metric(), start, c.get() / pool.size());
    int[] order = IntStream.range(0, pool.size()).toArray();
    double[] best = start;
    double bestScore = Double.NEGATIVE_INFINITY;
    for (int epoch = 0; epoch < epochs.get(); epoch++) {
      for (int sentence : IntArrays.shuffle(order, random)) {
        learner.update(pool.get(sentence));
      }
      double[] averaged = learner.computeAveragedWeights();
      double score = pool.evaluate(averaged);
      if (score > bestScore) {
        best = averaged;
        bestScore = score;
      }
    }
    return best;
  }
}
