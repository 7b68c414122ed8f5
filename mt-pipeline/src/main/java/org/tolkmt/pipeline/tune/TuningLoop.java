package org.tolkmt.pipeline.tune;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.tolkmt.api.Context;
import org.tolkmt.api.search.FeatureVector;
import org.tolkmt.api.tune.Metric;
import org.tolkmt.api.tune.Tuner;
import org.tolkmt.core.corpus.PhraseHash;
import org.tolkmt.core.tune.NBestPool;
import org.tolkmt.core.tune.OutputValidator;
import org.tolkmt.core.tune.WeightSpace;
import org.tolkmt.pipeline.ParallelText;
import org.tolkmt.pipeline.model.WeightedModel;
import org.tolkmt.pipeline.translate.LineTranslator;

/// The outer loop of tuning: decode the development set, add the n-best lists to the pool, optimize
/// the weights within a [TrustRegion], and repeat. The model stays loaded, and the weights of the
/// best round are returned.
public final class TuningLoop {
  private static final Logger LOG = LoggerFactory.getLogger(TuningLoop.class);
  private static final int MAX_ROUNDS = 10;

  /// Replaces [#MAX_ROUNDS] while the recent rounds have gained more than [#LARGE_GAIN].
  private static final int MAX_EXTENDED_ROUNDS = 25;

  private static final double LARGE_GAIN = 1;

  private static final int N_BEST_SIZE = 100;

  /// Early stopping: tuning ends after this many consecutive rounds without [#MIN_GAIN].
  private static final int MAX_ROUNDS_WITHOUT_GAIN = 3;

  private static final double MIN_GAIN = 0.05;

  /// A round whose quality is below this fraction of the best is rolled back.
  private static final double ROLLBACK_RATIO = 0.93;

  private final LineTranslator translator;
  private final PoolFiller filler;
  private final Context context;
  private final WeightSpace space;
  private final NBestPool pool;
  private final WordPenaltyCalibrator calibrator;

  public TuningLoop(
      LineTranslator translator, ParallelText development, Metric metric, Context context) {
    this.translator = translator;
    this.context = context;
    WeightedModel model = translator.model().features();
    filler = PoolFiller.create(development, model.schema(), model.weights(), metric, context);
    pool = filler.pool();
    space = pool.getWeightSpace();
    calibrator =
        new WordPenaltyCalibrator(translator, development.source(), pool, context.threads());
  }

  /** The best round's weights and score, and the score of each round. */
  public record Result(FeatureVector weights, double score, List<Double> rounds) {}

  public Result run(Tuner tuner) {
    LOG.info("Tuning for {} {}", pool.metric().name(), pool.metric().signature(1));
    List<Double> rounds = new ArrayList<>();
    FeatureVector weights = translator.model().features().weights();
    FeatureVector best = weights;
    double bestScore = Double.NEGATIVE_INFINITY;
    TrustRegion trustRegion = new TrustRegion(space.denseSize());
    int bestRound = 1;
    int lastGainRound = 1;
    for (int round = 1; ; round++) {
      double[] statistics =
          filler.addNBestLists(
              translator.withWeights(weights), N_BEST_SIZE, "Tuning, round " + round);
      double score = OutputValidator.computeQuality(pool.metric(), statistics);
      rounds.add(pool.metric().score(statistics));
      LOG.info(
          "Round {}: {} {}",
          round,
          pool.metric().name(),
          String.format(Locale.ROOT, "%.2f", pool.metric().score(statistics)));
      lastGainRound =
          score >= bestScore + MIN_GAIN || trustRegion.isClippedAtMaxRadius()
              ? round
              : lastGainRound;
      if (score > bestScore) {
        best = weights;
        bestScore = score;
        bestRound = round;
        trustRegion.grow();
      }
      int maxRounds =
          Math.abs(
                          rounds.get(bestRound - 1)
                              - rounds.get(Math.max(0, round - 1 - MAX_ROUNDS_WITHOUT_GAIN)))
                      > LARGE_GAIN
                  && round - bestRound < MAX_ROUNDS_WITHOUT_GAIN
              ? MAX_EXTENDED_ROUNDS
              : MAX_ROUNDS;
      if (round >= maxRounds || round - lastGainRound == MAX_ROUNDS_WITHOUT_GAIN) {
        break;
      }
      if (score < bestScore - (1 - ROLLBACK_RATIO) * Math.abs(bestScore)) {
        weights = best;
        trustRegion.shrink();
      }
      Context seeded = context.withSeed(PhraseHash.extend(context.seed(), round));
      double[] start = trustRegion.normalize(space.toPoint(weights));
      double[] optimized = OutputValidator.optimizeWeights(tuner, pool, start, seeded);
      weights = space.toWeights(calibrator.calibrate(start, trustRegion.step(start, optimized)));
    }
    if (bestRound == 1) {
      LOG.info("Tuning found nothing better, so the initial weights are kept");
    } else {
      LOG.info("Keeping the weights of round {}", bestRound);
    }
    return new Result(best, rounds.get(bestRound - 1), rounds);
  }
}
