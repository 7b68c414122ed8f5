package org.tolkmt.pipeline.tune;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class TrustRegionTest {
  private static final double[] START = {1, 0};
  private static final double[] DISTANT = {0, 1};

  private final TrustRegion region = new TrustRegion(2);

  @Test
  void normalizationScalesAllWeightsByTheDenseNorm() {
    assertThat(region.normalize(new double[] {3, -1, 8})).containsExactly(0.75, -0.25, 2);
    assertThat(region.normalize(new double[] {0, 0, 8})).containsExactly(0, 0, 8);
  }

  @Test
  void aTargetWithinTheRadiusIsReachedAtAnyScale() {
    assertThat(region.step(START, new double[] {90, 10}))
        .containsExactly(new double[] {0.9, 0.1}, within(1e-12));
    assertThat(region.isClippedAtMaxRadius()).isFalse();
    assertThat(region.step(START, START)).containsExactly(START);
  }

  @Test
  void theRadiusBoundsTheStepAndNeverExceedsItsInitialValue() {
    assertThat(region.step(START, DISTANT))
        .containsExactly(new double[] {0.85, 0.15}, within(1e-12));
    assertThat(region.isClippedAtMaxRadius()).isTrue();
    region.shrink();
    assertThat(region.step(START, DISTANT)[1]).isCloseTo(0.075, within(1e-12));
    assertThat(region.isClippedAtMaxRadius()).isFalse();
    region.grow();
    assertThat(region.step(START, DISTANT)[1]).isCloseTo(0.1125, within(1e-12));
    region.grow();
    assertThat(region.step(START, DISTANT)[1]).isCloseTo(0.15, within(1e-12));
  }
}
