package org.tolkmt.pipeline.train;

import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.tolkmt.api.Context;
import org.tolkmt.api.decode.FeatureProvider;
import org.tolkmt.api.decode.Trainable;
import org.tolkmt.api.text.Vocabulary;
import org.tolkmt.api.tune.Tuner;
import org.tolkmt.core.store.ResourceArena;
import org.tolkmt.pipeline.ParallelText;
import org.tolkmt.pipeline.TrainingReport;
import org.tolkmt.pipeline.config.DistortionLimitEstimator;
import org.tolkmt.pipeline.config.TrainingPlan;
import org.tolkmt.pipeline.model.Manifest;
import org.tolkmt.pipeline.model.ModelDirectory;
import org.tolkmt.pipeline.model.ModelToml;
import org.tolkmt.pipeline.stage.Fingerprint;
import org.tolkmt.pipeline.stage.Stage;
import org.tolkmt.pipeline.stage.StageMetadata;
import org.tolkmt.pipeline.translate.LineTranslator;
import org.tolkmt.pipeline.tune.TuningLoop;
import tools.jackson.databind.JsonNode;

/**
 * The dependency graph of the training stages.
 *
 * <pre>
 * source text ─┬─ pairs ── links ── features of the aligned corpus ─┬─ tuning ── model.toml
 * target text ─┴─────────────────── features of the target text ────┘
 * </pre>
 */
public final class TrainingGraph {
  private final ModelDirectory model;
  private final TrainingPlan plan;
  private final Context context;

  public TrainingGraph(ModelDirectory model, TrainingPlan plan, Context context) {
    this.model = model;
    this.plan = plan;
    this.context = context;
  }

  public record Result(Manifest manifest, TrainingReport report) {}

  /// Runs the stages that are not in the stage cache, and returns the manifest and the report.
  public Result run(
      String sourceLanguage, String targetLanguage, TuningSplit split, List<String> monolingual) {
    Stage vocabularies;
    Manifest untuned;
    // The corpora are unmapped before tuning makes the model resident.
    try (Arena arena = new ResourceArena()) {
      TextStages source =
          new TextStages(
              model,
              plan.tokenizer(),
              plan.sourceSteps(),
              context,
              sourceLanguage,
              split.training().source());
      TextStages target =
          new TextStages(
              model,
              plan.tokenizer(),
              plan.targetSteps(),
              context,
              targetLanguage,
              split.training().target());
      PairStages pairs =
          new PairStages(
              model, plan, context.withArena(arena), source.prepared(), target.prepared());
      vocabularies = pairs.createVocabularyStage();
      vocabularies.getOrBuildOutput();
      TrainingInputs data =
          new TrainingInputs(
              pairs,
              target.prepared(),
              target.prepare(monolingual),
              source.prepare(split.development().source()),
              target.prepare(split.development().target()));
      untuned =
          new Manifest(
              source.finish(),
              target.finish(),
              plan.tokenizer().spec(),
              vocabularies.getName(),
              pairs.storeAligner(),
              plan.estimatesDistortionLimit()
                  ? plan.search()
                      .spec()
                      .with(
                          DistortionLimitEstimator.KEY,
                          StageMetadata.read(vocabularies)
                              .path(DistortionLimitEstimator.KEY)
                              .asInt())
                  : plan.search().spec(),
              trainFeatures(data),
              Optional.empty(),
              "",
              plan.getPluginJars());
    }
    try (ResourceArena arena = new ResourceArena()) {
      LineTranslator translator =
          LineTranslator.open(model.getPath(), untuned, context.registry(), arena);
      Optional<Stage> tuning =
          split.development().size() == 0 || plan.tuner().isEmpty()
              ? Optional.empty()
              : Optional.of(createTuningStage(untuned, translator, split.development()));
      Manifest manifest =
          tuning
              .map(stage -> ModelToml.read(stage.getOrBuildOutput()).withTuning(stage.getName()))
              .orElseGet(() -> untuned.withWeightsOf(translator.model().features()));
      return new Result(
          manifest,
          createReport(
              StageMetadata.read(vocabularies).path("pairs"), tuning.map(StageMetadata::read)));
    }
  }

  private TrainingReport createReport(JsonNode cleaning, Optional<JsonNode> tuning) {
    Map<String, Integer> dropped = new LinkedHashMap<>();
    cleaning
        .path("dropped")
        .properties()
        .forEach(reason -> dropped.put(reason.getKey(), reason.getValue().asInt()));
    return new TrainingReport(
        cleaning.path("kept").asInt(),
        dropped,
        model.getProfiler().getFinishedCosts(),
        model.getProfiler().getPlannedStages(),
        plan.metric().name(),
        plan.metric().signature(1),
        tuning.stream()
            .flatMap(metadata -> metadata.path("rounds").valueStream())
            .map(JsonNode::asDouble)
            .toList(),
        tuning.stream().mapToDouble(metadata -> metadata.path("score").asDouble()).findFirst(),
        tuning.stream().mapToDouble(metadata -> metadata.path("unknown").asDouble()).findFirst());
  }

  private List<Manifest.WeightedFeature> trainFeatures(TrainingInputs data) {
    List<Manifest.WeightedFeature> features = new ArrayList<>();
    Map<String, Integer> countByName = new HashMap<>();
    for (Trainable<?> feature : plan.features()) {
      int occurrence = countByName.merge(feature.name(), 1, Integer::sum);
      Manifest.StoredComponent component =
          new Manifest.StoredComponent(feature.spec(), trainFeature(feature, data));
      String name = feature.name() + (occurrence == 1 ? "" : "-" + occurrence);
      features.add(
          new Manifest.WeightedFeature(
              name, component, plan.weights().getOrDefault(name, List.of()), Map.of()));
    }
    return features;
  }

  /// Returns the name of the feature's stage directory, or "" if it needs no training.
  private String trainFeature(Trainable<?> feature, TrainingInputs data) {
    if (feature.needs() == FeatureProvider.Needs.NOTHING) {
      return "";
    }
    Fingerprint inputs = new Fingerprint(context.registry());
    data.getRequiredStages(feature).forEach(inputs::add);
    Context seeded = inputs.addTrained(feature, context);
    Stage stage =
        model.createStage(
            feature.name(),
            inputs,
            (out, arena) ->
                feature.train(
                    data.createRestrictedView(
                        feature, Stage.getCheckpointDirectory(out), context.withArena(arena)),
                    out,
                    seeded.withArena(arena)));
    stage.getOrBuildOutput();
    return stage.getName();
  }

  private Stage createTuningStage(
      Manifest untuned, LineTranslator translator, ParallelText development) {
    Tuner tuner = plan.tuner().orElseThrow();
    Fingerprint inputs =
        new Fingerprint(context.registry())
            .add(Long.toString(context.seed()))
            .add(ModelToml.format(untuned))
            .add(tuner)
            .add(plan.metric())
            .add(plan.search())
            .add(development.source())
            .add(development.target());
    plan.features().forEach(inputs::add);
    return model.createStage(
        "tuning",
        inputs,
        (out, _) -> {
          TuningLoop.Result tuned =
              new TuningLoop(translator, development, plan.metric(), context).run(tuner);
          ModelToml.write(
              untuned.withWeightsOf(translator.model().features().withWeights(tuned.weights())),
              out);
          StageMetadata.write(
              new TreeMap<>(
                  Map.of(
                      "rounds",
                      tuned.rounds(),
                      "score",
                      tuned.score(),
                      "unknown",
                      computeOovRate(translator, development))),
              out);
        });
  }

  private static double computeOovRate(LineTranslator translator, ParallelText text) {
    return text.source().stream()
        .flatMap(line -> translator.model().source().prepare(line).stream())
        .mapToInt(
            word -> translator.model().features().source().id(word) == Vocabulary.UNKNOWN ? 1 : 0)
        .average()
        .orElse(0);
  }
}
