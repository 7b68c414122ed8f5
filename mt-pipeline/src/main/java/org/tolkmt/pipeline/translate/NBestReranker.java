package org.tolkmt.pipeline.translate;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;
import org.tolkmt.api.Registry;
import org.tolkmt.api.Setting;
import org.tolkmt.api.Spec;
import org.tolkmt.api.decode.LinearRescorer;
import org.tolkmt.api.decode.Rescorer;
import org.tolkmt.api.search.FeatureVector;
import org.tolkmt.api.search.Hypothesis;
import org.tolkmt.core.store.ResourceArena;
import org.tolkmt.core.tune.OutputValidator;
import org.tolkmt.pipeline.Translation;
import org.tolkmt.pipeline.model.LoadedModel;
import org.tolkmt.pipeline.model.Manifest;
import org.tolkmt.pipeline.model.ModelDirectory;
import org.tolkmt.pipeline.stage.Fingerprint;
import org.tolkmt.pipeline.stage.Stage;
import org.tolkmt.pipeline.translate.NBestCombiner.Ranked;

/// Reorders the n-best list of one sentence with a [Rescorer].
public final class NBestReranker {
  private static final String COPY = "files";

  private final Spec spec;
  private final int candidates;

  /// Maps the source text and its n-best list to the hypotheses with their ranking scores.
  private final BiFunction<String, List<Translation>, List<Ranked>> ranker;

  private NBestReranker(
      Spec spec, int candidates, BiFunction<String, List<Translation>, List<Ranked>> ranker) {
    this.spec = spec;
    this.candidates = candidates;
    this.ranker = ranker;
  }

  /// Starts the rescorer that `spec` names, for the languages of `model`.
  public static NBestReranker of(
      Spec spec, LoadedModel model, Registry registry, ResourceArena arena) {
    Rescorer rescorer = arena.register(registry.get(Rescorer.class, spec));
    rescorer.requireLanguages(model.source().language(), model.target().language(), registry);
    Rescorer.Ranker ranker = rescorer.createRanker(registry, model.target().language());
    return new NBestReranker(
        spec,
        rescorer.candidates(),
        (source, found) -> {
          double[] scores = ranker.rescore(source, getTexts(found), getScores(found));
          OutputValidator.requireFinite("rescorer", spec.name(), "scores", scores, found.size());
          return IntStream.range(0, found.size())
              .mapToObj(k -> new Ranked(found.get(k).sentences().getFirst(), scores[k]))
              .sorted(Comparator.comparingDouble(each -> -each.score()))
              .toList();
        });
  }

  /// Returns a reranker for tuning `rescorer`: it keeps the order of the search, and replaces the
  /// feature values of each hypothesis with the rescorer's.
  public static NBestReranker forTuning(LinearRescorer rescorer, Registry registry) {
    LinearRescorer.Valuer valuer = rescorer.valuer(registry);
    int valueCount = rescorer.parseWeights().dense().length;
    return new NBestReranker(
        rescorer.spec(),
        rescorer.candidates(),
        (source, found) -> {
          float[][] values = valuer.values(source, getTexts(found), getScores(found));
          OutputValidator.requireFinite(
              "rescorer", rescorer.name(), values, found.size(), valueCount);
          return IntStream.range(0, found.size())
              .mapToObj(k -> replaceFeatures(found.get(k).sentences().getFirst(), values[k]))
              .toList();
        });
  }

  private static Ranked replaceFeatures(Hypothesis original, float[] values) {
    return new Ranked(
        new Hypothesis(
            original.tokens(),
            original.alignment(),
            original.spans(),
            new FeatureVector(values, Map.of()),
            original.score(),
            original.explainer()),
        original.score());
  }

  private static List<String> getTexts(List<Translation> translations) {
    return translations.stream().map(Translation::text).toList();
  }

  private static double[] getScores(List<Translation> translations) {
    return translations.stream().mapToDouble(Translation::score).toArray();
  }

  public Spec getSpec() {
    return spec;
  }

  int getCandidateCount() {
    return candidates;
  }

  /// Copies the directory named by the rescorer's path setting into `model`, so that the model is
  /// relocatable.
  public static Manifest.StoredComponent store(Spec spec, ModelDirectory model, Registry registry) {
    Rescorer rescorer = registry.get(Rescorer.class, spec);
    return pathOf(rescorer)
        .map(setting -> {
          Path original = Path.of(setting.text());
          Stage copy =
              model.createStage(
                  "rescorer",
                  new Fingerprint(registry).add(original),
                  (out, _) -> PathUtils.copyDirectory(original.toRealPath(), out.resolve(COPY)));
          copy.getOrBuildOutput();
          return new Manifest.StoredComponent(spec.with(setting.key(), ""), copy.getName());
        })
        .orElseGet(() -> new Manifest.StoredComponent(spec, ""));
  }

  /// Returns the spec of a stored rescorer, with its path setting resolved to the copy in `model`.
  public static Spec resolveSpec(Manifest.StoredComponent part, Path model, Registry registry) {
    return pathOf(registry.get(Rescorer.class, part.spec()))
        .map(setting ->
            part.spec().with(setting.key(), model.resolve(part.directory()).resolve(COPY)))
        .orElse(part.spec());
  }

  private static Optional<Setting<?>> pathOf(Rescorer rescorer) {
    return rescorer.settings().stream().filter(Setting::isPath).findFirst();
  }

  /// Returns the best `count` of `found`, the translations of the sentence `source`.
  List<Ranked> rerank(String source, List<Translation> found, int count) {
    return ranker.apply(source, found).stream().limit(count).toList();
  }
}
