package org.tolkmt.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.Component;
import org.tolkmt.api.Context;
import org.tolkmt.api.Spec;
import org.tolkmt.api.UsageException;
import org.tolkmt.api.align.Aligner;
import org.tolkmt.api.align.Symmetrizer;
import org.tolkmt.api.decode.Engine;
import org.tolkmt.api.decode.FeatureProvider;
import org.tolkmt.api.lm.Smoothing;
import org.tolkmt.api.search.Search;
import org.tolkmt.api.text.Cleaner;
import org.tolkmt.api.text.CorpusFormat;
import org.tolkmt.api.text.FileType;
import org.tolkmt.api.text.TextStep;
import org.tolkmt.api.text.Tokenizer;
import org.tolkmt.api.tune.Metric;
import org.tolkmt.api.tune.Tuner;
import org.tolkmt.core.Plugins;
import org.tolkmt.core.io.Lines;
import org.tolkmt.pipeline.config.ComponentSelection;
import org.tolkmt.pipeline.config.TrainingPlan;
import org.tolkmt.pipeline.model.ModelDirectory;
import org.tolkmt.pipeline.train.TrainingGraph;
import org.tolkmt.pipeline.train.TuningSplit;

/// A builder that configures and trains a system. Components are selected by spec,
/// `name:key=value`; the others come from the preset or the engine. Not thread-safe.
public final class Trainer {
  private final String sourceLanguage;
  private final String targetLanguage;
  private final List<ParallelText> corpora = new ArrayList<>();
  private List<String> monolingual = List.of();
  private final ComponentSelection selection = new ComponentSelection();
  private @Nullable ParallelText development;
  private @Nullable Path cache;
  private @Nullable Consumer<TrainingReport.Cost> costListener;
  private Consumer<TrainingReport> reportListener = report -> {};
  private Context context = Plugins.defaultContext();

  Trainer(String sourceLanguage, String targetLanguage) {
    if (sourceLanguage.isBlank() || targetLanguage.isBlank()) {
      throw new UsageException("both languages need a name, such as de and en");
    }
    this.sourceLanguage = sourceLanguage;
    this.targetLanguage = targetLanguage;
  }

  /// Adds `corpus` to the training set.
  public Trainer train(ParallelText corpus) {
    corpora.add(corpus);
    return this;
  }

  /// Adds the files `data.SOURCE` and `data.TARGET`, or one file in a [CorpusFormat], to the
  /// training set.
  public Trainer train(Path data) {
    return train(read(data, UTF_8));
  }

  /// Reads `data`, a path as in [#train(Path)], with the formats of the current context.
  public ParallelText read(Path data, Charset encoding) {
    return CorpusFiles.read(
        new FileType.Request(data, sourceLanguage, targetLanguage, encoding), context);
  }

  /// Sets the development set for tuning. By default, training pairs are held out.
  public Trainer tune(ParallelText development) {
    this.development = development;
    return this;
  }

  /// Reads the development set for tuning from `data`, a path as in [#train(Path)].
  public Trainer tune(Path data) {
    return tune(read(data, UTF_8));
  }

  /// Adds raw target-language `lines`, for a second language model with its own weight.
  public Trainer monolingual(List<String> lines) {
    monolingual = Lines.concatenate(List.of(monolingual, Lines.copyOf(lines)));
    return this;
  }

  /// Selects the preset `META-INF/tolk/presets/NAME.toml` of Tolk or of a plugin, such as
  /// `classic`.
  public Trainer preset(String name) {
    selection.setPreset(name);
    return this;
  }

  /**
   * Chooses the {@link Engine}, {@link Tokenizer}, {@link Cleaner}, {@link Aligner}, {@link
   * Symmetrizer}, {@link Smoothing}, {@link Search}, {@link Tuner} or {@link Metric}. The tokeniser
   * {@code none} also turns truecasing off, and the tuner {@code none} keeps the initial weights.
   * Settings that {@code spec} omits come from earlier calls, the preset or the engine, where those
   * name the same component.
   */
  public Trainer use(Class<? extends Component> service, String spec) {
    selection.addOverride(service, Spec.parse(spec));
    return this;
  }

  /// Sets the engine's `max-time` setting to `time`, such as `90m`.
  public Trainer maxTime(String time) {
    selection.setMaxTime(time);
    return this;
  }

  /// Sets the source side's [TextStep]s, in order, replacing the preset's.
  public Trainer sourceSteps(List<String> specs) {
    selection.setSourceSteps(specs);
    return this;
  }

  /// Sets the target side's [TextStep]s, in order, replacing the preset's.
  public Trainer targetSteps(List<String> specs) {
    selection.setTargetSteps(specs);
    return this;
  }

  /// Adds a feature. If the preset has one of that name, the first such `spec` is merged over it.
  public Trainer feature(String spec) {
    selection.addFeature(Spec.parse(spec));
    return this;
  }

  /// Removes the preset's feature `name`.
  public Trainer withoutFeature(String name) {
    selection.removeFeature(name);
    return this;
  }

  /// Sets the thread count, seed, plugins and progress listener.
  public Trainer context(Context context) {
    this.context = context;
    return this;
  }

  /// Keeps the stage cache in `cacheDirectory`, so that other systems can share it. Nothing is
  /// evicted, and the directory may be deleted between runs.
  public Trainer cache(Path cacheDirectory) {
    cache = cacheDirectory;
    return this;
  }

  /// Sets the `listener` that receives the [TrainingReport].
  public Trainer report(Consumer<TrainingReport> listener) {
    this.reportListener = listener;
    return this;
  }

  /// Sets the `listener` that receives each finished stage's time and peak heap usage.
  public Trainer measure(Consumer<TrainingReport.Cost> listener) {
    costListener = listener;
    return this;
  }

  /// Throws [UsageException] if a component's name or settings are invalid, without training.
  public void validateComponents() {
    selection.resolve(context.registry(), targetLanguage, List.of(), false);
  }

  boolean needsText() {
    return selection.resolve(context.registry(), targetLanguage, List.of(), false).needsText();
  }

  /// Trains into `modelDirectory`, which must be new, empty or an earlier model, and loads the
  /// result. Stages of an earlier run, even an interrupted one, are reused if their inputs are
  /// unchanged.
  public TranslationSystem into(Path modelDirectory) {
    selection.createEngine(context.registry()).requireLanguages(sourceLanguage, targetLanguage);
    ParallelText training = ParallelText.concatenate(corpora);
    TrainingPlan plan =
        selection.resolve(
            context.registry(),
            targetLanguage,
            training.target(),
            monolingual.stream().anyMatch(line -> !line.isBlank()));
    plan.checkClusterSupport(context);
    if (plan.needsText()) {
      training.requireUsable("the training text");
    }
    TuningSplit split =
        TuningSplit.of(
            training,
            development,
            plan.tuner().isPresent() || plan.needs(FeatureProvider.Needs.PAIRS),
            context.seed());
    try (ModelDirectory stageCache = cache == null ? null : ModelDirectory.lockCache(cache);
        ModelDirectory model = ModelDirectory.lock(modelDirectory)) {
      ModelDirectory stages = stageCache == null ? model : stageCache;
      Optional.ofNullable(costListener).ifPresent(stages::setCostListener);
      TrainingGraph.Result result =
          new TrainingGraph(stages, plan, context)
              .run(sourceLanguage, targetLanguage, split, monolingual);
      model.copyStagesFrom(result.manifest(), stages);
      model.publish(result.manifest());
      reportListener.accept(result.report());
      return TranslationSystem.load(modelDirectory, context);
    }
  }
}
