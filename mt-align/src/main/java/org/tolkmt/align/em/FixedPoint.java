package org.tolkmt.align.em;

/// Fixed-point expected counts. Integer addition is associative, so sums do not depend on thread
/// scheduling.
public final class FixedPoint {
  private static final double UNIT = 0x1p-20;

  private FixedPoint() {}

  public static long of(double value) {
    return (long) (value / UNIT + 0.5);
  }

  public static double toDouble(long count) {
    return count * UNIT;
  }

  public static void addAll(long[] counts, long[] sums) {
    for (int i = 0; i < counts.length; i++) {
      sums[i] += counts[i];
    }
  }
}
