package org.tolkmt.api.decode;

/// An accumulator for one feature's unweighted values. The decoder applies the weights.
public interface Scores {
  /// Adds `value` to the feature's dense value at the 0-based `index`.
  void add(int index, float value);

  /// Adds `value` to the feature's sparse value `name`, whose weight is 0 until it is tuned.
  void add(String name, float value);
}
