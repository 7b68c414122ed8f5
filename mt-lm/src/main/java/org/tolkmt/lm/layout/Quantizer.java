package org.tolkmt.lm.layout;

import java.util.function.IntToDoubleFunction;

/// 8-bit quantization of log10 values. Equal-width bins bound the error, and each bin decodes to
/// the mean of its values, so that errors cancel. Log probabilities 0 and −∞ have reserved codes.
public final class Quantizer {
  public static final int CODE_COUNT = 256;

  private static final int BIN_COUNT = CODE_COUNT - 2;
  private static final int ZERO = BIN_COUNT;
  private static final int IMPOSSIBLE = BIN_COUNT + 1;

  /// Lower values are treated as log 0, which toolkits write as −99 or similar.
  private static final float MIN_LOG10 = -50;

  private final float[] codebook = new float[CODE_COUNT];
  private float min = Float.POSITIVE_INFINITY;
  private float range;

  /// Fits the codebook to `values` at the indices `[0, size)`.
  public Quantizer(int size, IntToDoubleFunction values) {
    float max = MIN_LOG10;
    for (int i = 0; i < size; i++) {
      float value = (float) values.applyAsDouble(i);
      if (value != 0 && value >= MIN_LOG10) {
        min = Math.min(min, value);
        max = Math.max(max, value);
      }
    }
    range = max - min;
    double[] sums = new double[CODE_COUNT];
    int[] counts = new int[CODE_COUNT];
    for (int i = 0; i < size; i++) {
      int code = encode((float) values.applyAsDouble(i));
      sums[code] += values.applyAsDouble(i);
      counts[code]++;
    }
    for (int code = 0; code < CODE_COUNT; code++) {
      codebook[code] = (float) (sums[code] / Math.max(1, counts[code]));
    }
  }

  public int encode(float value) {
    if (value == 0 || value < MIN_LOG10) {
      return value == 0 ? ZERO : IMPOSSIBLE;
    }
    return value == min ? 0 : Math.min(BIN_COUNT - 1, (int) ((value - min) / range * BIN_COUNT));
  }

  /// Returns the decoded value of each code.
  public float[] codebook() {
    return codebook;
  }
}
