package org.tolkmt.api.decode;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.tolkmt.api.Registry;
import org.tolkmt.api.Setting;
import org.tolkmt.api.search.FeatureVector;

/// A [Rescorer] whose score is a weighted sum of feature values, so that any tuner can optimize its
/// weights.
public interface LinearRescorer extends Rescorer {
  /// Returns the setting that holds the weights, as numbers separated by single spaces.
  Setting<String> weights();

  /// Loads the resources for computing feature values, with nested components from `registry`.
  Valuer valuer(Registry registry);

  /// Computes the feature values of n-best lists. Thread-safe.
  @FunctionalInterface
  interface Valuer {
    /// Returns one row for each of `translations`, with one value for each weight.
    ///
    /// @param source the source sentence
    /// @param translations the texts of the n-best list
    /// @param scores the decoder's score of each translation
    float[][] values(String source, List<String> translations, double[] scores);
  }

  /// Returns the parsed value of [#weights].
  ///
  /// @throws NumberFormatException if a weight is not a number
  default FeatureVector parseWeights() {
    String[] numbers = weights().get().split(" ", -1);
    float[] dense = new float[numbers.length];
    for (int i = 0; i < dense.length; i++) {
      dense[i] = Float.parseFloat(numbers[i]);
    }
    return new FeatureVector(dense, Map.of());
  }

  @Override
  default Ranker createRanker(Registry registry) {
    Valuer valuer = valuer(registry);
    FeatureVector weights = parseWeights();
    return (source, translations, scores) ->
        Arrays.stream(valuer.values(source, translations, scores))
            .mapToDouble(values -> new FeatureVector(values, Map.of()).dot(weights))
            .toArray();
  }
}
