package org.tolkmt.api.search;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// The layout of a model's [FeatureVector]s.
///
/// @param entries the features, in the order of their dense values
public record FeatureSchema(List<Entry> entries) {
  /// Copies `entries`.
  public FeatureSchema {
    entries = List.copyOf(entries);
  }

  /// One feature.
  ///
  /// @param name unique within the schema
  /// @param offset the index of its first dense value
  /// @param size the number of its dense values
  /// @param tunable whether tuning may change its weights
  public record Entry(String name, int offset, int size, boolean tunable) {
    /// Returns this feature's values in `vector`. Sparse names lose their `name:` prefix.
    public FeatureVector slice(FeatureVector vector) {
      String prefix = toSparseName("");
      Map<String, Float> sparse = new HashMap<>();
      vector
          .sparse()
          .forEach((key, value) -> {
            if (key.startsWith(prefix)) {
              sparse.put(key.substring(prefix.length()), value);
            }
          });
      return new FeatureVector(Arrays.copyOfRange(vector.dense(), offset, offset + size), sparse);
    }

    /// Returns the name in a [FeatureVector] of this feature's sparse value `valueName`.
    public String toSparseName(String valueName) {
      return name + ":" + valueName;
    }
  }

  /// Returns the schema of a single feature with `size` dense values.
  public static FeatureSchema of(String name, int size, boolean tunable) {
    return new FeatureSchema(List.of(new Entry(name, 0, size, tunable)));
  }

  /// Returns a vector of this layout in which all values are 0.
  public FeatureVector createZeroVector() {
    return new FeatureVector(new float[entries.stream().mapToInt(Entry::size).sum()], Map.of());
  }
}
