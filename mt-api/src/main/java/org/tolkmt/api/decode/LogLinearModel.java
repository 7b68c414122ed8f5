package org.tolkmt.api.decode;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.tolkmt.api.search.FeatureSchema;
import org.tolkmt.api.search.FeatureVector;
import org.tolkmt.api.search.TranslationModel;
import org.tolkmt.api.text.Vocabulary;

/// A model that scores a translation by the weighted sum of its feature values.
///
/// @param terms the features, in the order of their dense values
/// @param weights the weight of each feature value
/// @param source the vocabulary of source phrases
/// @param target the vocabulary of target phrases
public record LogLinearModel(
    List<Term> terms, FeatureVector weights, Vocabulary source, Vocabulary target)
    implements TranslationModel {
  /// Copies `terms`.
  public LogLinearModel {
    terms = List.copyOf(terms);
  }

  /// A named feature of a model.
  ///
  /// @param name unique within the model
  /// @param feature the feature function
  /// @param offset the index of its first dense value in a [FeatureVector]
  public record Term(String name, Feature feature, int offset) {
    /// Returns a copy of this feature's dense values in `vector`.
    public float[] getDenseValues(FeatureVector vector) {
      return Arrays.copyOfRange(vector.dense(), offset, offset + feature.initialWeights().length);
    }

    /// Returns this feature's entry in the model's schema.
    public FeatureSchema.Entry toSchemaEntry() {
      return new FeatureSchema.Entry(
          name, offset, feature.initialWeights().length, feature.isTunable());
    }
  }

  /// Returns a model of `features`, keyed by name and in the map's iteration order, with their
  /// initial weights and the vocabularies `source` and `target`.
  public static LogLinearModel of(
      Map<String, Feature> features, Vocabulary source, Vocabulary target) {
    List<Term> terms = new ArrayList<>();
    float[] weights = {};
    for (Map.Entry<String, Feature> entry : features.entrySet()) {
      int offset = weights.length;
      float[] initial = entry.getValue().initialWeights();
      terms.add(new Term(entry.getKey(), entry.getValue(), offset));
      weights = Arrays.copyOf(weights, offset + initial.length);
      System.arraycopy(initial, 0, weights, offset, initial.length);
    }
    return new LogLinearModel(terms, new FeatureVector(weights, Map.of()), source, target);
  }

  /// Returns a copy with `weights`, which must have the layout of [#getSchema].
  public LogLinearModel withWeights(FeatureVector weights) {
    return new LogLinearModel(terms, weights, source, target);
  }

  /// Returns the layout of this model's feature vectors.
  public FeatureSchema getSchema() {
    return new FeatureSchema(terms.stream().map(Term::toSchemaEntry).toList());
  }
}
