package org.tolkmt.api;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Objects;

/// A frequency-of-frequencies table: the number of types (distinct items) with each count, from
/// which smoothing methods estimate discounts. Not thread-safe.
@SuppressWarnings("serial")
public final class CountOfCounts implements Serializable {
  /// The highest count with a bucket of its own. Higher counts share one bucket.
  public static final int MAX_COUNT = 10;

  private final long[] typesByCount = new long[MAX_COUNT + 2];

  /// Records one type that occurred `count` times, where `count` is not negative.
  public void add(long count) {
    typesByCount[(int) Math.min(count, MAX_COUNT + 1)]++;
  }

  /// Adds all types recorded in `other`.
  public void addAll(CountOfCounts other) {
    Arrays.setAll(typesByCount, count -> typesByCount[count] + other.typesByCount[count]);
  }

  /// Returns the number of types that occurred exactly `count` times.
  ///
  /// @throws IndexOutOfBoundsException if `count` is negative or above [#MAX_COUNT]
  public long getTypeCount(int count) {
    return typesByCount[Objects.checkIndex(count, MAX_COUNT + 1)];
  }

  /// Returns the number of types that occurred at least once.
  public long getTotalTypeCount() {
    return Arrays.stream(typesByCount).skip(1).sum();
  }
}
