package org.tolkmt.pipeline.model;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.tolkmt.api.Registry;
import org.tolkmt.api.Spec;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.UsageException;
import org.tolkmt.api.decode.Engine;
import org.tolkmt.api.decode.Feature;
import org.tolkmt.api.decode.FeatureProvider;
import org.tolkmt.api.decode.LogLinearModel;
import org.tolkmt.api.decode.ModelEngine;
import org.tolkmt.api.decode.Trainable;
import org.tolkmt.api.search.FeatureSchema;
import org.tolkmt.api.search.FeatureVector;
import org.tolkmt.api.search.TranslationModel;
import org.tolkmt.api.text.TextStep;
import org.tolkmt.api.text.Tokenizer;
import org.tolkmt.api.text.Vocabulary;
import org.tolkmt.core.corpus.MappedVocabulary;
import org.tolkmt.core.store.ResourceArena;
import org.tolkmt.pipeline.stage.StageChecksums;

/// The loaded components of a [Manifest].
public record LoadedModel(
    TextProcessor source,
    TextProcessor target,
    WeightedModel features,
    Optional<StoredAligner> aligner) {
  /// Loads the components from `directory`. Throws [UsageException] if `manifest` is invalid.
  public static LoadedModel open(
      Path directory, Manifest manifest, Registry registry, ResourceArena arena) {
    manifest.getStageDirectories().stream().map(directory::resolve).forEach(StageChecksums::verify);
    try {
      Tokenizer tokenizer = arena.register(registry.get(Tokenizer.class, manifest.tokenizer()));
      return new LoadedModel(
          openSide(directory, manifest.source(), tokenizer, registry, arena),
          openSide(directory, manifest.target(), tokenizer, registry, arena),
          openFeatures(directory, manifest, registry, arena),
          manifest
              .aligner()
              .map(component ->
                  new StoredAligner(
                      component.spec(),
                      directory.resolve(component.directory()).resolve(Manifest.ALIGNER),
                      registry,
                      arena)));
    } catch (IOException e) {
      throw TolkException.fromIoException(directory, e);
    }
  }

  /// Returns whether the input is raw text. Otherwise it is tokenized, and decoded as in Moses.
  public boolean acceptsRawText() {
    return source.tokenizer().acceptsRawText();
  }

  /// Returns this model with `feature` appended, at its initial weights.
  public LoadedModel withFeature(String name, Feature feature) {
    Map<String, Feature> all = new LinkedHashMap<>();
    features.getTerms().forEach(term -> all.put(term.name(), term.feature()));
    all.put(name, feature);
    LogLinearModel extended = LogLinearModel.of(all, features.source(), features.target());
    float[] dense = extended.weights().dense().clone();
    System.arraycopy(features.weights().dense(), 0, dense, 0, features.weights().dense().length);
    return new LoadedModel(
        source,
        target,
        WeightedModel.of(
            extended.withWeights(new FeatureVector(dense, features.weights().sparse()))),
        aligner);
  }

  /// Returns this model without the source steps that reorder words.
  public LoadedModel withoutReordering() {
    return new LoadedModel(source.withoutReordering(), target, features, aligner);
  }

  public LoadedModel withWeights(FeatureVector weights) {
    return new LoadedModel(source, target, features.withWeights(weights), aligner);
  }

  private static TextProcessor openSide(
      Path directory,
      Manifest.Side side,
      Tokenizer tokenizer,
      Registry registry,
      ResourceArena arena)
      throws IOException {
    Locale language = Tokenizer.locale(side.language());
    List<TextStep.Transform> steps = new ArrayList<>();
    for (Manifest.StoredComponent step : side.steps()) {
      TextStep component = arena.register(registry.get(TextStep.class, step.spec()));
      steps.add(
          arena.register(component.load(directory.resolve(step.directory()), language, arena)));
    }
    return new TextProcessor(tokenizer, language, steps);
  }

  private static WeightedModel openFeatures(
      Path directory, Manifest manifest, Registry registry, ResourceArena arena)
      throws IOException {
    Path vocabularies = directory.resolve(manifest.vocabularies());
    Vocabulary source =
        MappedVocabulary.open(vocabularies.resolve(Manifest.SOURCE_VOCABULARY), arena);
    Vocabulary target =
        MappedVocabulary.open(vocabularies.resolve(Manifest.TARGET_VOCABULARY), arena);
    if (manifest.isImported()) {
      source = new ImportedVocabulary(source);
      target = new ImportedVocabulary(target);
    }
    Map<String, Feature> features = new LinkedHashMap<>();
    for (Manifest.WeightedFeature feature : manifest.features()) {
      FeatureProvider.Stored stored =
          new FeatureProvider.Stored(
              directory.resolve(feature.component().directory()), source, target, registry, arena);
      Spec spec = feature.component().spec();
      if (manifest.features().size() == 1 && namesModelEngine(spec, registry)) {
        ModelEngine<?> engine = (ModelEngine<?>) registry.get(Engine.class, spec);
        TranslationModel model = load(engine, feature, stored, arena);
        return withStoredWeights(
            WeightedModel.of(feature.name(), model, source, target), manifest.features());
      }
      FeatureProvider provider = registry.get(FeatureProvider.class, spec);
      if (features.put(feature.name(), load(provider, feature, stored, arena)) != null) {
        throw new UsageException("two features are named '" + feature.name() + "'");
      }
    }
    return withStoredWeights(
        WeightedModel.of(LogLinearModel.of(features, source, target)), manifest.features());
  }

  /// Format 1 stores the model of a [ModelEngine] as the sole `feature` table.
  private static boolean namesModelEngine(Spec spec, Registry registry) {
    return registry.getAll(Engine.class).stream()
        .anyMatch(engine -> engine instanceof ModelEngine && engine.name().equals(spec.name()));
  }

  private static <T> T load(
      Trainable<T> component,
      Manifest.WeightedFeature feature,
      FeatureProvider.Stored stored,
      ResourceArena arena)
      throws IOException {
    if (arena.register(component).needs() != FeatureProvider.Needs.NOTHING
        && feature.component().directory().isEmpty()) {
      throw new UsageException(feature.name() + " needs the key 'folder'");
    }
    return arena.register(component.load(stored));
  }

  private static WeightedModel withStoredWeights(
      WeightedModel model, List<Manifest.WeightedFeature> stored) {
    float[] dense = model.weights().dense().clone();
    Map<String, Float> sparse = new HashMap<>();
    for (int i = 0; i < stored.size(); i++) {
      FeatureSchema.Entry term = model.schema().entries().get(i);
      List<Float> weights = stored.get(i).weights();
      int expectedCount = term.size();
      if (!weights.isEmpty() && weights.size() != expectedCount) {
        throw new UsageException(
            term.name() + " has " + weights.size() + " weights but needs " + expectedCount);
      }
      for (int k = 0; k < weights.size(); k++) {
        dense[term.offset() + k] = weights.get(k);
      }
      stored
          .get(i)
          .sparseWeights()
          .forEach((name, weight) -> sparse.put(term.toSparseName(name), weight));
    }
    return model.withWeights(new FeatureVector(dense, sparse));
  }

  /// Runs `opener`, and adds the manifest path and required plugins to a [UsageException].
  public static <T> T withManifestContext(Path directory, Manifest manifest, Supplier<T> opener) {
    try {
      return opener.get();
    } catch (UsageException e) {
      String remedy =
          manifest.plugins().isEmpty()
              ? ""
              : ". The model needs "
                  + String.join(" and ", manifest.plugins())
                  + ", in the plugins directory, on the class path or named with --plugins";
      throw new TolkException(
          directory.resolve(ModelToml.FILE) + ": " + e.getMessage() + remedy, e);
    }
  }
}
