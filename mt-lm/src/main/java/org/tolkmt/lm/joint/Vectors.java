package org.tolkmt.lm.joint;

/// Arithmetic on arrays of equal length, in loops that the JIT compiler can vectorize.
final class Vectors {
  /// Vector lengths must be multiples of this.
  static final int LANES = 4;

  private Vectors() {}

  static void add(float[] vector, float scale, float[] sum) {
    for (int i = 0; i < sum.length; i++) {
      sum[i] += scale * vector[i];
    }
  }

  /// Applies ReLU in place.
  static void applyRelu(float[] vector) {
    for (int i = 0; i < vector.length; i++) {
      vector[i] = 0.5f * (vector[i] + Math.abs(vector[i]));
    }
  }

  /// Uses four accumulators to break the dependency chain of the additions.
  static float dot(float[] a, float[] b) {
    float first = 0;
    float second = 0;
    float third = 0;
    float fourth = 0;
    for (int i = 0; i < a.length; i += LANES) {
      first += a[i] * b[i];
      second += a[i + 1] * b[i + 1];
      third += a[i + 2] * b[i + 2];
      fourth += a[i + 3] * b[i + 3];
    }
    return (first + second) + (third + fourth);
  }
}
