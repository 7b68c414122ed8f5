package org.tolkmt.core.tune;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.tolkmt.api.search.FeatureSchema;
import org.tolkmt.api.search.FeatureVector;

/// Maps feature vectors to the coordinates of a tuner: the tunable dense values, then the sparse
/// values in order of first occurrence.
public final class WeightSpace {
  private final FeatureVector initial;
  private final int[] tunable;
  private final Set<String> fixedFeatures = new HashSet<>();
  private final Map<String, Integer> sparse = new LinkedHashMap<>();

  /// `initialWeights` supplies the weights that are not tunable, and the first sparse coordinates.
  public WeightSpace(FeatureSchema schema, FeatureVector initialWeights) {
    initial = initialWeights;
    IntArrayList indices = new IntArrayList();
    for (FeatureSchema.Entry feature : schema.entries()) {
      if (feature.tunable()) {
        IntStream.range(0, feature.size()).forEach(i -> indices.add(feature.offset() + i));
      } else {
        fixedFeatures.add(feature.toSparseName(""));
      }
    }
    tunable = indices.toIntArray();
    initial.sparse().keySet().forEach(this::coordinate);
  }

  /// Returns the coordinate of the dense value at `denseIndex`; negative if it is not tunable.
  public int findDenseCoordinate(int denseIndex) {
    return Arrays.binarySearch(tunable, denseIndex);
  }

  /// Returns the number of tunable dense values.
  public int denseSize() {
    return tunable.length;
  }

  /** A vector's value on one of the dense coordinates. */
  float dense(FeatureVector vector, int coordinate) {
    return vector.dense()[tunable[coordinate]];
  }

  /** The coordinate of a sparse value, which is new if the name is; or −1 if it is not tunable. */
  int coordinate(String name) {
    if (fixedFeatures.stream().anyMatch(name::startsWith)) {
      return -1;
    }
    return sparse.computeIfAbsent(name, key -> tunable.length + sparse.size());
  }

  /// Returns the coordinates of `weights`.
  public double[] toPoint(FeatureVector weights) {
    double[] point = new double[tunable.length + sparse.size()];
    for (int i = 0; i < tunable.length; i++) {
      point[i] = dense(weights, i);
    }
    sparse.forEach((name, i) -> point[i] = weights.sparse().getOrDefault(name, 0f));
    return point;
  }

  /// Returns the initial weights with the tunable ones replaced by `point`.
  public FeatureVector toWeights(double[] point) {
    float[] dense = initial.dense().clone();
    for (int i = 0; i < tunable.length; i++) {
      dense[tunable[i]] = (float) point[i];
    }
    Map<String, Float> named = new HashMap<>(initial.sparse());
    sparse.forEach((name, i) -> named.put(name, (float) point[i]));
    named.values().removeIf(weight -> weight == 0);
    return new FeatureVector(dense, named);
  }
}
