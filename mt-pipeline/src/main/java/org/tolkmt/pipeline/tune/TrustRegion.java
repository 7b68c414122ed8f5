package org.tolkmt.pipeline.tune;

import java.util.Arrays;
import java.util.stream.IntStream;

/// The trust region that limits the weight update of one tuning round. N-best lists predict only
/// nearby weights: distant ones can score well on them, yet produce far too long translations.
public final class TrustRegion {
  /// An L1 distance between weight vectors whose dense weights have an L1 norm of 1.
  private static final double MAX_RADIUS = 0.3;

  private final int denseSize;
  private double radius = MAX_RADIUS;
  private boolean clippedAtMaxRadius;

  /// Only the first `denseSize` coordinates count towards norms and distances.
  public TrustRegion(int denseSize) {
    this.denseSize = denseSize;
  }

  /// Halves the radius, after a step that reduced the score substantially.
  public void shrink() {
    radius /= 2;
  }

  /// Enlarges the radius, up to its maximum, after a step that improved the score.
  public void grow() {
    radius = Math.min(MAX_RADIUS, 1.5 * radius);
  }

  /// Normalizes `from` and `to`, and returns the normalized result of moving from one towards the
  /// other by at most the radius.
  public double[] step(double[] from, double[] to) {
    double[] start = normalize(from);
    double[] end = normalize(to);
    double distance =
        IntStream.range(0, denseSize).mapToDouble(i -> Math.abs(end[i] - start[i])).sum();
    double fraction = Math.min(1, radius / distance);
    clippedAtMaxRadius = fraction < 1 && radius == MAX_RADIUS;
    return normalize(
        IntStream.range(0, start.length)
            .mapToDouble(i -> start[i] + fraction * (end[i] - start[i]))
            .toArray());
  }

  /// Scales `point` so that its dense weights have an L1 norm of 1, which keeps step sizes and beam
  /// thresholds comparable between rounds.
  double[] normalize(double[] point) {
    double norm = Arrays.stream(point, 0, denseSize).map(Math::abs).sum();
    return Arrays.stream(point).map(weight -> norm > 0 ? weight / norm : weight).toArray();
  }

  /// Returns whether the last step was clipped although the radius was at its maximum.
  boolean isClippedAtMaxRadius() {
    return clippedAtMaxRadius;
  }
}
