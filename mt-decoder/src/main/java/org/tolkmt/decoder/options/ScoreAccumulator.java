package org.tolkmt.decoder.options;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.decode.LogLinearModel;
import org.tolkmt.api.decode.Scores;
import org.tolkmt.api.search.FeatureVector;

/// Accumulates the weighted sum of one feature's values and, while recording, the values
/// themselves.
final class ScoreAccumulator implements Scores {
  private final LogLinearModel.Term term;
  private final float[] weights;
  private final Map<String, Float> sparseWeights;
  private float sum;
  private @Nullable Recording recording;

  /** All features' values for one derivation. */
  static final class Recording {
    private final float[] dense;
    private final Map<String, Float> sparse = new HashMap<>();

    Recording(int size) {
      dense = new float[size];
    }

    FeatureVector toFeatureVector() {
      return new FeatureVector(dense, sparse);
    }
  }

  ScoreAccumulator(LogLinearModel.Term term, FeatureVector modelWeights) {
    this.term = term;
    weights = term.getDenseValues(modelWeights);
    sparseWeights = term.toSchemaEntry().slice(modelWeights).sparse();
  }

  @Override
  public void add(int index, float value) {
    sum += weights[index] * value;
    if (recording != null) {
      recording.dense[term.offset() + index] += value;
    }
  }

  @Override
  public void add(String name, float value) {
    Float weight = sparseWeights.get(name);
    sum += weight == null ? 0 : weight * value;
    if (recording != null) {
      recording.sparse.merge(term.toSchemaEntry().toSparseName(name), value, Float::sum);
    }
  }

  /// Returns the weighted sum since the last call.
  float getAndReset() {
    float result = sum;
    sum = 0;
    if (Float.isNaN(result)) {
      // Comparisons with NaN are false, so the search would silently prune the hypothesis.
      throw new TolkException("the feature '" + term.name() + "' returned NaN");
    }
    return result;
  }

  void setRecording(@Nullable Recording recording) {
    this.recording = recording;
    sum = 0;
  }
}
