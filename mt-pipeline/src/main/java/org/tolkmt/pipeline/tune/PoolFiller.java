package org.tolkmt.pipeline.tune;

import java.util.Arrays;
import java.util.List;
import org.tolkmt.api.Context;
import org.tolkmt.api.Progress;
import org.tolkmt.api.search.FeatureSchema;
import org.tolkmt.api.search.FeatureVector;
import org.tolkmt.api.tune.Metric;
import org.tolkmt.core.tune.NBestPool;
import org.tolkmt.core.tune.OutputValidator;
import org.tolkmt.core.tune.WeightSpace;
import org.tolkmt.pipeline.ParallelText;
import org.tolkmt.pipeline.Translation;
import org.tolkmt.pipeline.translate.LineTranslator;

/// Translates a development set, and adds its n-best lists to a pool.
record PoolFiller(ParallelText development, FeatureSchema schema, NBestPool pool, Context context) {
  static PoolFiller create(
      ParallelText development,
      FeatureSchema schema,
      FeatureVector initialWeights,
      Metric metric,
      Context context) {
    List<List<String>> references = development.target().stream().map(List::of).toList();
    return new PoolFiller(
        development,
        schema,
        new NBestPool(metric, references, new WeightSpace(schema, initialWeights)),
        context);
  }

  /// Returns the summed metric statistics of the 1-best translations.
  double[] addNBestLists(LineTranslator translator, int nBestSize, String taskName) {
    double[] total = new double[pool.metric().size()];
    try (Progress.Task task = context.progress().start(taskName, development.size())) {
      translator.translateStream(
          development.source().listIterator(),
          nBestSize,
          context.threads(),
          (index, translations) ->
              pool.scoreCandidates(
                  (int) index,
                  translations.stream().map(Translation::text).toList(),
                  translations.stream().map(Translation::features).toList()),
          list -> {
            list.features().forEach(values -> OutputValidator.requireFinite(schema, values));
            pool.add(list);
            Arrays.setAll(total, i -> total[i] + list.bestStatistics()[i]);
            task.advance(1);
          });
    }
    return total;
  }
}
