package org.tolkmt.pipeline.tune;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.tolkmt.api.Context;
import org.tolkmt.api.Spec;
import org.tolkmt.api.decode.LinearRescorer;
import org.tolkmt.api.search.FeatureSchema;
import org.tolkmt.api.search.FeatureVector;
import org.tolkmt.api.tune.Metric;
import org.tolkmt.api.tune.Tuner;
import org.tolkmt.core.corpus.PhraseHash;
import org.tolkmt.core.tune.NBestPool;
import org.tolkmt.core.tune.OutputValidator;
import org.tolkmt.pipeline.ParallelText;
import org.tolkmt.pipeline.translate.LineOptions;
import org.tolkmt.pipeline.translate.LineTranslator;
import org.tolkmt.pipeline.translate.NBestReranker;

/// Tunes the weights of a [LinearRescorer]. They do not affect the search, so the n-best lists are
/// decoded only once.
public final class RescorerTuning {
  private static final Logger LOG = LoggerFactory.getLogger(RescorerTuning.class);
  private static final int ROUND_COUNT = 10;

  private RescorerTuning() {}

  /** Returns the rescorer's spec with the best weights. */
  public static Spec run(
      LinearRescorer rescorer,
      LineTranslator translator,
      ParallelText development,
      Tuner tuner,
      Metric metric,
      Context context) {
    FeatureVector initialWeights = rescorer.parseWeights();
    FeatureSchema schema =
        FeatureSchema.of(rescorer.name(), initialWeights.dense().length, /* tunable= */ true);
    PoolFiller filler = PoolFiller.create(development, schema, initialWeights, metric, context);
    // Each sentence gets its values separately, as in translation; a line has their sum.
    LineOptions options =
        translator
            .options()
            .withReranker(Optional.of(NBestReranker.forTuning(rescorer, context.registry())));
    double[] baselineStatistics =
        filler.addNBestLists(translator.withOptions(options), rescorer.candidates(), "Rescoring");
    NBestPool pool = filler.pool();
    double[] point = pool.getWeightSpace().toPoint(initialWeights);
    double[] best = point;
    for (int round = 1; round <= ROUND_COUNT; round++) {
      Context seeded = context.withSeed(PhraseHash.extend(context.seed(), round));
      point = OutputValidator.optimizeWeights(tuner, pool, point, seeded);
      best = pool.evaluate(point) > pool.evaluate(best) ? point : best;
    }
    LOG.info(
        String.format(
            Locale.ROOT,
            "Development quality by %s: %.2f alone, %.2f rescored",
            metric.name(),
            OutputValidator.computeQuality(metric, baselineStatistics),
            pool.evaluate(best)));
    return rescorer
        .spec()
        .with(
            rescorer.weights().key(),
            Arrays.stream(best)
                .mapToObj(weight -> Float.toString((float) weight))
                .collect(Collectors.joining(" ")));
  }
}
