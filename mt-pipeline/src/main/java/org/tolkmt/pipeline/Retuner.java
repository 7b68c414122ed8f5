package org.tolkmt.pipeline;

import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.Context;
import org.tolkmt.api.Spec;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.decode.LinearRescorer;
import org.tolkmt.api.decode.Rescorer;
import org.tolkmt.api.search.FeatureVector;
import org.tolkmt.api.text.FileType;
import org.tolkmt.api.tune.Metric;
import org.tolkmt.api.tune.Tuner;
import org.tolkmt.core.Plugins;
import org.tolkmt.core.store.ResourceArena;
import org.tolkmt.pipeline.config.ComponentSelection;
import org.tolkmt.pipeline.config.SpecMerger;
import org.tolkmt.pipeline.model.Manifest;
import org.tolkmt.pipeline.model.ModelDirectory;
import org.tolkmt.pipeline.model.ModelToml;
import org.tolkmt.pipeline.train.TuningSplit;
import org.tolkmt.pipeline.translate.LineTranslator;
import org.tolkmt.pipeline.translate.NBestReranker;
import org.tolkmt.pipeline.tune.RescorerTuning;
import org.tolkmt.pipeline.tune.TuningLoop;

/// Repeats the tuning of a stored model, starting from its current weights. Not thread-safe.
public final class Retuner {
  private final Path modelDirectory;
  private final ComponentSelection selection = new ComponentSelection();
  private @Nullable Spec rescorer;
  private Context context = Plugins.defaultContext();

  Retuner(Path modelDirectory) {
    this.modelDirectory = modelDirectory;
  }

  /** Chooses the {@link Tuner}. */
  public Retuner tuner(String spec) {
    selection.addOverride(Tuner.class, Spec.parse(spec));
    return this;
  }

  /** Chooses the {@link Metric}. */
  public Retuner metric(String spec) {
    selection.addOverride(Metric.class, Spec.parse(spec));
    return this;
  }

  /// Stores a [Rescorer] in the model, with a copy of the files that `spec` names, and tunes its
  /// weights instead of the model's. The spec `none` removes the rescorer.
  public Retuner rescorer(String spec) {
    rescorer = Spec.parse(spec);
    return this;
  }

  /// Sets the thread count, seed, plugins and progress listener.
  public Retuner context(Context context) {
    this.context = context;
    return this;
  }

  /// Tunes on the development set `data`, a path as in [Trainer#train(Path)], and loads the result.
  public TranslationSystem tune(Path data, Charset encoding) {
    Manifest manifest = ModelToml.read(modelDirectory);
    String source = manifest.source().language();
    String target = manifest.target().language();
    FileType.Request request = new FileType.Request(data, source, target, encoding);
    return tune(
        source.equals(Moses.UNDETERMINED_LANGUAGE) && target.equals(source)
            ? readWithoutLanguages(data, request)
            : CorpusFiles.read(request, context));
  }

  /** Only a single file whose sides are identified by position, such as a TSV, is readable. */
  private ParallelText readWithoutLanguages(Path data, FileType.Request request) {
    String remedy =
        modelDirectory
            + " was imported without languages; import it again with --src and --tgt"
            + " (in Java, pass them to Moses.importModel)";
    if (!Files.exists(data) || Files.isDirectory(data)) {
      throw new TolkException("cannot select the files of " + data + " by language: " + remedy);
    }
    try {
      return CorpusFiles.read(request, context);
    } catch (TolkException e) {
      throw new TolkException(e.getMessage() + ". " + remedy, e);
    }
  }

  /// Tunes on `development`, replaces the weights atomically, and loads the result.
  public TranslationSystem tune(ParallelText development) {
    // Validate first, because locking would create a missing directory.
    ModelToml.read(modelDirectory);
    try (ModelDirectory model = ModelDirectory.lock(modelDirectory)) {
      model.publish(retune(model, development));
      return TranslationSystem.load(modelDirectory, context);
    }
  }

  /// Returns the tuned manifest. The old model is unmapped by then, so its stages can be deleted.
  private Manifest retune(ModelDirectory model, ParallelText development) {
    try (ResourceArena arena = new ResourceArena()) {
      Manifest manifest = ModelToml.read(modelDirectory);
      Tuner tuner = selection.createTuner(context.registry());
      LineTranslator translator =
          LineTranslator.open(modelDirectory, manifest, context.registry(), arena);
      ParallelText text = TuningSplit.selectCompletePairs(development);
      Metric metric =
          selection.createMetric(
              context.registry(),
              manifest.tokenizer(),
              translator.model().target().language(),
              text.target());
      if (rescorer == null) {
        FeatureVector weights =
            new TuningLoop(translator, text, metric, context).run(tuner).weights();
        translator = translator.withWeights(weights);
        manifest = manifest.withWeightsOf(translator.model().features()).withTuning("");
      }
      // A stored rescorer uses the model score as a feature, so it is retuned when the weights
      // change.
      Optional<Spec> rescorerSpec = resolveRescorer(manifest);
      if (rescorerSpec.isPresent()) {
        Rescorer component =
            arena.register(context.registry().get(Rescorer.class, rescorerSpec.get()));
        component.requireLanguages(
            translator.model().source().language(),
            translator.model().target().language(),
            context.registry());
        Spec tuned =
            component instanceof LinearRescorer linear
                ? RescorerTuning.run(linear, translator, text, tuner, metric, context)
                : component.spec();
        return manifest.withRescorer(
            Optional.of(NBestReranker.store(tuned, model, context.registry())),
            Plugins.isBuiltIn(component) ? List.of() : List.of(Plugins.getJarName(component)));
      }
      return manifest.withRescorer(Optional.empty(), List.of());
    }
  }

  /** Merges the requested rescorer over the stored one. Empty if the result is {@code none}. */
  private Optional<Spec> resolveRescorer(Manifest manifest) {
    Optional<Spec> stored =
        manifest
            .rescorer()
            .filter(storedComponent ->
                rescorer == null || rescorer.name().equals(storedComponent.spec().name()))
            .map(storedComponent ->
                NBestReranker.resolveSpec(storedComponent, modelDirectory, context.registry()));
    return Stream.concat(stored.stream(), Stream.ofNullable(rescorer))
        .reduce(new SpecMerger(context.registry(), Rescorer.class)::merge)
        .filter(spec -> !spec.name().equals(ComponentSelection.NONE));
  }
}
