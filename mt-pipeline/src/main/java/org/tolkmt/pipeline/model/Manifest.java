package org.tolkmt.pipeline.model;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.tolkmt.api.Spec;
import org.tolkmt.api.align.ModelAligner;
import org.tolkmt.api.search.FeatureSchema;
import org.tolkmt.api.search.FeatureVector;

/// The contents of `model.toml`. Directory names are relative to the model directory, and inside
/// it.
///
/// @param source the source language and its text steps
/// @param target the target language and its text steps
/// @param tokenizer the tokenizer of both languages
/// @param vocabularies the directory of the two vocabularies
/// @param aligner the aligner of the training pairs, if it is a [ModelAligner]
/// @param search the default search
/// @param features the features, in order
/// @param rescorer the n-best list rescorer; its directory replaces its path setting
/// @param tuning the directory of the tuning stage, or "" if there is none
/// @param plugins the jars of the components that are not built in
public record Manifest(
    Side source,
    Side target,
    Spec tokenizer,
    String vocabularies,
    Optional<StoredComponent> aligner,
    Spec search,
    List<WeightedFeature> features,
    Optional<StoredComponent> rescorer,
    String tuning,
    List<String> plugins) {
  public static final String SOURCE_VOCABULARY = "source.bin";
  public static final String TARGET_VOCABULARY = "target.bin";
  public static final String ALIGNER = "aligner.bin";

  /// The name of the single stage of a Moses import.
  public static final String IMPORT_STAGE = "imported";

  /** A language and its text steps, in the order in which they apply. */
  public record Side(String language, List<StoredComponent> steps) {}

  /// A component and the directory of its trained files, which is "" if it has none.
  public record StoredComponent(Spec spec, String directory) {}

  /// A feature and its weights. If `weights` is empty, its initial weights apply.
  public record WeightedFeature(
      String name,
      StoredComponent component,
      List<Float> weights,
      Map<String, Float> sparseWeights) {}

  /// Returns this manifest with the weights of `model`, which must have been loaded from it.
  public Manifest withWeightsOf(WeightedModel model) {
    List<WeightedFeature> weighted = new ArrayList<>();
    for (FeatureSchema.Entry term : model.schema().entries()) {
      FeatureVector slice = term.slice(model.weights());
      List<Float> weights = new ArrayList<>();
      for (float weight : slice.dense()) {
        weights.add(weight);
      }
      weighted.add(
          new WeightedFeature(
              term.name(), features.get(weighted.size()).component(), weights, slice.sparse()));
    }
    return new Manifest(
        source,
        target,
        tokenizer,
        vocabularies,
        aligner,
        search,
        weighted,
        rescorer,
        tuning,
        plugins);
  }

  public Manifest withTuning(String directory) {
    return new Manifest(
        source,
        target,
        tokenizer,
        vocabularies,
        aligner,
        search,
        features,
        rescorer,
        directory,
        plugins);
  }

  public Manifest withRescorer(Optional<StoredComponent> component, List<String> morePlugins) {
    return new Manifest(
        source,
        target,
        tokenizer,
        vocabularies,
        aligner,
        search,
        features,
        component,
        tuning,
        Stream.concat(plugins.stream(), morePlugins.stream()).distinct().toList());
  }

  Stream<StoredComponent> streamAlignerAndRescorer() {
    return Stream.concat(aligner.stream(), rescorer.stream());
  }

  /// Returns the names of the stage directories that this manifest references.
  public Set<String> getStageDirectories() {
    Set<String> directories = new HashSet<>(List.of(vocabularies, tuning));
    streamAlignerAndRescorer().forEach(component -> directories.add(component.directory()));
    source.steps().forEach(step -> directories.add(step.directory()));
    target.steps().forEach(step -> directories.add(step.directory()));

    features.forEach(
        feature -> directories.add(feature.component().directory().replaceFirst("/.*", "")));
    directories.remove("");
    return directories;
  }

  /// Returns whether the model was imported from Moses.
  public boolean isImported() {
    return vocabularies.startsWith(IMPORT_STAGE + "-");
  }
}
