package org.tolkmt.pipeline.model;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.tolkmt.api.decode.LogLinearModel;
import org.tolkmt.api.search.FeatureSchema;
import org.tolkmt.api.search.FeatureVector;
import org.tolkmt.api.search.TranslationModel;
import org.tolkmt.api.text.Vocabulary;

/// The translation model of any engine, with its weights and vocabularies.
public record WeightedModel(
    TranslationModel model,
    FeatureSchema schema,
    FeatureVector weights,
    Vocabulary source,
    Vocabulary target) {
  static WeightedModel of(LogLinearModel model) {
    return new WeightedModel(
        model, model.getSchema(), model.weights(), model.source(), model.target());
  }

  /// Wraps the model of a `ModelEngine`, whose only feature value is its score.
  static WeightedModel of(
      String name, TranslationModel model, Vocabulary source, Vocabulary target) {
    return new WeightedModel(
        model,
        FeatureSchema.of(name, 1, /* tunable= */ false),
        new FeatureVector(new float[] {1}, Map.of()),
        source,
        target);
  }

  /// Returns the model if it is log-linear.
  public Optional<LogLinearModel> asLogLinear() {
    return model instanceof LogLinearModel logLinear ? Optional.of(logLinear) : Optional.empty();
  }

  /// Returns the features of a log-linear model, and an empty list for any other model.
  public List<LogLinearModel.Term> getTerms() {
    return asLogLinear().map(LogLinearModel::terms).orElse(List.of());
  }

  public WeightedModel withWeights(FeatureVector newWeights) {
    return new WeightedModel(
        model instanceof LogLinearModel logLinear ? logLinear.withWeights(newWeights) : model,
        schema,
        newWeights,
        source,
        target);
  }
}
