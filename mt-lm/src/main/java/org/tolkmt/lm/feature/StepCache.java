package org.tolkmt.lm.feature;

import java.util.Arrays;

/// A direct-mapped cache from (state, input) to a packed step. Not thread-safe.
public final class StepCache {
  /// Denotes a cache miss. No valid step has these bits, since its probability would be NaN.
  public static final long ABSENT = -1;

  /// Alternating keys and values.
  private final long[] entries;

  private final int shift;

  public StepCache(int bits) {
    entries = new long[2 << bits];
    shift = Long.SIZE - bits;
    clear();
  }

  public void clear() {
    Arrays.fill(entries, ABSENT);
  }

  public long get(int state, int input) {
    long key = packKey(state, input);
    int index = indexOf(key);
    return entries[index] == key ? entries[index + 1] : ABSENT;
  }

  public long put(int state, int input, long result) {
    long key = packKey(state, input);
    int index = indexOf(key);
    entries[index] = key;
    entries[index + 1] = result;
    return result;
  }

  private static long packKey(int state, int input) {
    return (long) state << 32 | input;
  }

  private int indexOf(long key) {
    return 2 * (int) ((key * 0x9e3779b97f4a7c15L) >>> shift);
  }
}
