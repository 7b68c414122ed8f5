package org.tolkmt.pipeline.config;

import static org.tolkmt.pipeline.config.TrainingOption.ALIGNER;
import static org.tolkmt.pipeline.config.TrainingOption.CLEANER;
import static org.tolkmt.pipeline.config.TrainingOption.ENGINE;
import static org.tolkmt.pipeline.config.TrainingOption.FEATURE;
import static org.tolkmt.pipeline.config.TrainingOption.METRIC;
import static org.tolkmt.pipeline.config.TrainingOption.SEARCH;
import static org.tolkmt.pipeline.config.TrainingOption.SMOOTHING;
import static org.tolkmt.pipeline.config.TrainingOption.SOURCE_STEP;
import static org.tolkmt.pipeline.config.TrainingOption.SYMMETRIZE;
import static org.tolkmt.pipeline.config.TrainingOption.TARGET_STEP;
import static org.tolkmt.pipeline.config.TrainingOption.TOKENIZER;
import static org.tolkmt.pipeline.config.TrainingOption.TUNER;

import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.Component;
import org.tolkmt.api.Registry;
import org.tolkmt.api.Setting;
import org.tolkmt.api.Spec;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.UsageException;
import org.tolkmt.api.align.Aligner;
import org.tolkmt.api.align.Symmetrizer;
import org.tolkmt.api.decode.Engine;
import org.tolkmt.api.decode.FeatureProvider;
import org.tolkmt.api.decode.ModelEngine;
import org.tolkmt.api.decode.Trainable;
import org.tolkmt.api.lm.Smoothing;
import org.tolkmt.api.search.Search;
import org.tolkmt.api.text.Cleaner;
import org.tolkmt.api.text.TextStep;
import org.tolkmt.api.text.Tokenizer;
import org.tolkmt.api.tune.Metric;
import org.tolkmt.api.tune.Tuner;

/// A user's choice of components. Precedence rises from the engine through the preset to the user.
public final class ComponentSelection {
  public static final String NONE = "none";

  /** Each option's overrides, in ascending order of precedence. */
  private final Map<TrainingOption, List<Spec>> overridesByOption =
      new EnumMap<>(TrainingOption.class);

  private final List<Spec> addedFeatures = new ArrayList<>();
  private final List<String> removedFeatures = new ArrayList<>();
  private String presetName = Preset.DEFAULT_NAME;
  private String maxTime = "";
  private @Nullable List<String> sourceSteps;
  private @Nullable List<String> targetSteps;

  public void setPreset(String name) {
    presetName = name;
  }

  public void addOverride(Class<? extends Component> service, Spec spec) {
    Optional<TrainingOption> option =
        Stream.of(TrainingOption.values())
            .filter(candidate -> candidate.getService().equals(Optional.of(service)))
            .findFirst();
    if (option.isEmpty()) {
      throw new UsageException(
          "a "
              + Registry.formatServiceName(service)
              + " is chosen in the options of the feature that uses it");
    }
    overridesByOption.computeIfAbsent(option.get(), _ -> new ArrayList<>()).add(spec);
  }

  public void setMaxTime(String time) {
    maxTime = time;
  }

  public void setSourceSteps(List<String> specs) {
    sourceSteps = List.copyOf(specs);
  }

  public void setTargetSteps(List<String> specs) {
    targetSteps = List.copyOf(specs);
  }

  public void addFeature(Spec spec) {
    addedFeatures.add(spec);
  }

  public void removeFeature(String name) {
    removedFeatures.add(name);
  }

  /// Creates every component, so that an invalid spec is reported before any stage runs.
  public TrainingPlan resolve(
      Registry registry, String language, List<String> targetText, boolean withMonolingualText) {
    Preset preset = Preset.find(presetName, registry);
    Engine engine = createEngine(registry, preset);
    Tokenizer tokenizer = registry.get(Tokenizer.class, merge(registry, preset, TOKENIZER));
    List<Spec> featureSpecs =
        mergeFeatures(registry, preset.getSpecs(FEATURE).orElseGet(engine::features));
    List<Trainable<?>> features = new ArrayList<>();
    if (engine instanceof ModelEngine<?> modelEngine) {
      features.add(modelEngine);
    }
    featureSpecs.forEach(spec -> features.add(createFeature(registry, preset, spec)));
    Map<String, List<Float>> weights = selectWeights(engine, preset, features);
    if (withMonolingualText
        && features.stream()
            .noneMatch(feature -> feature.needs() == FeatureProvider.Needs.MONOLINGUAL_TEXT)) {
      features.add(
          createFeature(
              registry,
              preset,
              featureSpecs.stream()
                  .filter(spec -> spec.name().equals("lm"))
                  .findFirst()
                  .orElse(Spec.parse("lm"))
                  .with("text", "mono")));
    }
    if (engine instanceof ModelEngine && features.size() > 1) {
      throw new UsageException(
          "the engine " + engine.name() + " has no use for further features or monolingual text");
    }
    features.forEach(feature -> validateSettings(registry, feature));
    Spec searchSpec = merge(registry, preset, SEARCH, engine.search());
    Search<?> search = registry.get(Search.class, searchSpec);
    Spec tuner = merge(registry, preset, TUNER, engine.getTuner());
    return new TrainingPlan(
        tokenizer,
        createSteps(
            registry,
            tokenizer,
            sourceSteps,
            preset.getSpecs(SOURCE_STEP).orElseGet(engine::getSourceSteps)),
        createSteps(
            registry,
            tokenizer,
            targetSteps,
            preset.getSpecs(TARGET_STEP).orElseGet(engine::getTargetSteps)),
        registry.get(Cleaner.class, merge(registry, preset, CLEANER)),
        registry.get(Aligner.class, merge(registry, preset, ALIGNER)),
        registry.get(Symmetrizer.class, merge(registry, preset, SYMMETRIZE)),
        features,
        weights,
        search,
        preset
                .estimatesDistortionLimit()
                .or(Preset.getDefault()::estimatesDistortionLimit)
                .orElseThrow()
            && search.spec().settings().containsKey(DistortionLimitEstimator.KEY)
            && !searchSpec.settings().containsKey(DistortionLimitEstimator.KEY),
        tuner.name().equals(NONE)
            ? Optional.empty()
            : Optional.of(registry.get(Tuner.class, tuner)),
        createMetric(registry, tokenizer.spec(), Tokenizer.locale(language), targetText));
  }

  public Engine createEngine(Registry registry) {
    return createEngine(registry, Preset.find(presetName, registry));
  }

  private Engine createEngine(Registry registry, Preset preset) {
    Spec spec = merge(registry, preset, ENGINE);
    Engine engine =
        registry.get(Engine.class, maxTime.isEmpty() ? spec : spec.with("max-time", maxTime));
    String expected = Spec.parse(preset.getSpec(ENGINE).orElse(getDefaultSpec(ENGINE))).name();
    if (!presetName.equals(Preset.DEFAULT_NAME) && !engine.name().equals(expected)) {
      throw new UsageException(
          "the preset "
              + presetName
              + " is for the "
              + expected
              + " engine, not for "
              + engine.name());
    }
    return engine;
  }

  /// Creates the selected tuner, or else the default preset's, regardless of the engine.
  public Tuner createTuner(Registry registry) {
    return registry.get(Tuner.class, merge(registry, Preset.find(presetName, registry), TUNER));
  }

  /// Creates the metric to tune for. The default is BLEU, on the given tokens if `tokenizer` takes
  /// tokenized text, and otherwise with a tokenization that suits `targetText`.
  public Metric createMetric(
      Registry registry, Spec tokenizer, Locale language, List<String> targetText) {
    Spec bleu = Spec.parse(getDefaultSpec(METRIC));
    List<Spec> layers = new ArrayList<>();
    layers.add(
        registry.get(Tokenizer.class, tokenizer).acceptsRawText()
            ? bleu
            : bleu.with("tokenize", NONE));
    layers.addAll(getLayers(Preset.find(presetName, registry), METRIC));
    Metric metric =
        registry.get(Metric.class, new SpecMerger(registry, Metric.class).mergeLayers(layers));
    return layers.size() > 1
        ? metric.forTarget(language, List.of(targetText))
        : metric.forRanking(language, targetText);
  }

  private static List<TextStep> createSteps(
      Registry registry,
      Tokenizer tokenizer,
      @Nullable List<String> overrides,
      List<String> defaults) {
    List<Spec> specs = SpecMerger.parseAll(defaults);
    if (overrides != null) {
      specs =
          new SpecMerger(registry, TextStep.class)
              .replaceList(specs, SpecMerger.parseAll(overrides));
    }
    return specs.stream()
        .filter(spec -> !spec.name().equals(NONE))
        .map(spec -> registry.get(TextStep.class, spec))
        .filter(step -> overrides != null || step.appliesTo(tokenizer))
        .toList();
  }

  private List<Spec> mergeFeatures(Registry registry, List<String> defaults) {
    List<Spec> all =
        new SpecMerger(registry, FeatureProvider.class)
            .extendList(SpecMerger.parseAll(defaults), addedFeatures);
    List<String> names = all.stream().map(Spec::name).distinct().toList();
    for (String name : removedFeatures) {
      if (!names.contains(name)) {
        throw new UsageException(
            "there is no feature '"
                + name
                + "' to leave out; choose from "
                + String.join(", ", names));
      }
    }
    return all.stream().filter(spec -> !removedFeatures.contains(spec.name())).toList();
  }

  /// Returns initial weights by feature name. The engine's are tuned for its own feature set, so
  /// they do not apply if `preset` replaces that.
  private static Map<String, List<Float>> selectWeights(
      Engine engine, Preset preset, List<Trainable<?>> features) {
    Map<String, List<Float>> selected = new HashMap<>();
    Map<String, List<Float>> engineWeights =
        preset.getSpecs(FEATURE).isPresent() ? Map.of() : engine.getInitialWeights();
    for (Map<String, List<Float>> layer : List.of(engineWeights, preset.weights())) {
      new TreeMap<>(layer)
          .forEach((key, weights) -> {
            Spec required = Spec.parse(key);
            if (features.stream()
                .filter(feature -> feature.name().equals(required.name()))
                .limit(1)
                .allMatch(feature ->
                    feature
                        .spec()
                        .settings()
                        .entrySet()
                        .containsAll(required.settings().entrySet()))) {
              selected.put(required.name(), weights);
            }
          });
    }
    return selected;
  }

  /// Applies the selected smoothing to a feature that takes one. The feature's own overrides it.
  private FeatureProvider createFeature(Registry registry, Preset preset, Spec spec) {
    FeatureProvider feature = registry.get(FeatureProvider.class, spec);
    Spec merged = spec;
    for (Setting<?> setting : feature.settings()) {
      List<Spec> layers = getLayers(preset, SMOOTHING);
      if (!layers.isEmpty() && setting.service().equals(Optional.of(Smoothing.class))) {
        Optional.ofNullable(spec.settings().get(setting.key()))
            .map(Spec::parse)
            .ifPresent(layers::add);
        merged =
            merged.with(
                setting.key(), new SpecMerger(registry, Smoothing.class).mergeLayers(layers));
      }
    }
    return merged.equals(spec) ? feature : registry.get(FeatureProvider.class, merged);
  }

  /// Throws if a path setting of `component` names no file, or a nested spec is invalid.
  private static void validateSettings(Registry registry, Component component) {
    for (Setting<?> setting : component.settings()) {
      setting
          .toPath()
          .ifPresent(path -> {
            if (Files.notExists(path)) {
              throw TolkException.fromIoException(path, new NoSuchFileException(path.toString()));
            }
          });
    }
    registry.getNested(component).forEach(nested -> validateSettings(registry, nested));
  }

  private Spec merge(Registry registry, Preset preset, TrainingOption option) {
    return merge(registry, preset, option, getDefaultSpec(option));
  }

  /// Merges the user's specs for `option` over the preset's or, if it has none, over `fallback`.
  private Spec merge(Registry registry, Preset preset, TrainingOption option, String fallback) {
    List<Spec> layers = getLayers(preset, option);
    if (preset.getSpec(option).isEmpty()) {
      layers.addFirst(Spec.parse(fallback));
    }
    return new SpecMerger(registry, option.getService().orElseThrow()).mergeLayers(layers);
  }

  /// Returns a new list of the preset's and the user's specs, in ascending order of precedence.
  private List<Spec> getLayers(Preset preset, TrainingOption option) {
    List<Spec> layers =
        new ArrayList<>(SpecMerger.parseAll(preset.getSpecs(option).orElse(List.of())));
    layers.addAll(overridesByOption.getOrDefault(option, List.of()));
    return layers;
  }

  private static String getDefaultSpec(TrainingOption option) {
    return Preset.getDefault().getSpec(option).orElseThrow();
  }
}
