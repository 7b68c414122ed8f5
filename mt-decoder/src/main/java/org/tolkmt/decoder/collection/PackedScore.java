package org.tolkmt.decoder.collection;

import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;

/// Packs a `float` score and an item id into a `long`. Ascending order is by descending score, then
/// by ascending id.
public final class PackedScore {
  private static final int QUICKSORT_THRESHOLD = 44;

  private PackedScore() {}

  public static long of(float score, int item) {
    return (long) ~flipIfNegative(Float.floatToRawIntBits(score)) << 32 | item;
  }

  public static float getScore(long packed) {
    return Float.intBitsToFloat(flipIfNegative(~(int) (packed >> 32)));
  }

  public static int getItem(long packed) {
    return (int) packed;
  }

  /// Maps float bits to integers with the same order as the floats. It is its own inverse.
  private static int flipIfNegative(int bits) {
    return bits ^ ((bits >> 31) & Integer.MAX_VALUE);
  }

  /// Sorts `[from, to)` without allocating. For long ranges, the JDK's sort may allocate a merge
  /// buffer.
  public static void sort(long[] packed, int from, int to) {
    if (to - from < QUICKSORT_THRESHOLD) {
      Arrays.sort(packed, from, to);
    } else {
      LongArrays.quickSort(packed, from, to);
    }
  }
}
