package org.tolkmt.api.search;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/// The feature values of a translation, or the weights of a model.
///
/// @param dense the dense values of all features, in the order of the features; read-only
/// @param sparse the non-zero sparse values, keyed by `feature:name`
@SuppressWarnings("ArrayRecordComponent")
public record FeatureVector(float[] dense, Map<String, Float> sparse) {
  /// Copies `sparse`, but not `dense`.
  public FeatureVector {
    // Sorted, so that sums and files do not depend on the order of insertion.
    sparse = sparse.isEmpty() ? Map.of() : Collections.unmodifiableMap(new TreeMap<>(sparse));
  }

  /// Returns the element-wise sum with `other`, which must have the same dense layout.
  public FeatureVector plus(FeatureVector other) {
    float[] denseSum = dense.clone();
    for (int i = 0; i < denseSum.length; i++) {
      denseSum[i] += other.dense[i];
    }
    Map<String, Float> sparseSum = new HashMap<>(sparse);
    other.sparse.forEach((name, value) -> sparseSum.merge(name, value, Float::sum));
    return new FeatureVector(denseSum, sparseSum);
  }

  /// Returns the dot product with `weights`, which must have the same dense layout. A missing
  /// sparse weight counts as 0.
  public double dot(FeatureVector weights) {
    double sum = 0;
    for (int i = 0; i < dense.length; i++) {
      sum += (double) dense[i] * weights.dense[i];
    }
    for (Map.Entry<String, Float> value : sparse.entrySet()) {
      sum += (double) value.getValue() * weights.sparse.getOrDefault(value.getKey(), 0f);
    }
    return sum;
  }
}
