package org.tolkmt.testkit;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.CountOfCounts;
import org.tolkmt.api.decode.Feature;
import org.tolkmt.api.decode.FeatureProvider;
import org.tolkmt.api.decode.StatefulFeature;
import org.tolkmt.api.lm.Smoothing;

/// The contracts fail for defective components, and pass for their corrected versions.
class ContractViolationTest {
  @TempDir Path directory;

  @Test
  void rejectsAContractWithoutComponents() {
    assertThatThrownBy(() -> new SmoothingContract() {}.streamComponents())
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("there is no smoothing to test");
  }

  /// Discounts each count by 0.5. Loses probability mass if `backOffScale` is below 1.
  private static final class AbsoluteDiscounting extends AbstractComponent implements Smoothing {
    private final double backOffScale;

    AbsoluteDiscounting(double backOffScale) {
      super("absolute", "absolute discounting");
      this.backOffScale = backOffScale;
    }

    @Override
    public Estimator estimator(int order, CountOfCounts ngrams) {
      return followers ->
          backOffScale * followers.interpolate(count -> (count - 0.5) / followers.total());
    }
  }

  @Test
  void rejectsSmoothingThatLosesProbabilityMass() {
    SmoothingContract contract = new SmoothingContract() {};
    contract.probabilitiesSumToOneAfterAnyContext(new AbsoluteDiscounting(1));
    assertThatThrownBy(
            () -> contract.probabilitiesSumToOneAfterAnyContext(new AbsoluteDiscounting(0.99)))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("do not sum to 1 at order 2");
  }

  /// Counts consecutive jumps. Unless `hasCompleteState`, it keeps the previous jump outside the
  /// state.
  private static final class DoubleJumps extends AbstractComponent
      implements FeatureProvider, StatefulFeature {
    private final boolean hasCompleteState;

    DoubleJumps(boolean hasCompleteState) {
      super("double-jumps", "counts consecutive jumps");
      this.hasCompleteState = hasCompleteState;
    }

    @Override
    public Feature load(Stored stored) {
      return this;
    }

    @Override
    public float[] initialWeights() {
      return new float[] {-1};
    }

    @Override
    public Scorer newScorer() {
      boolean[] hiddenState = {false};
      return (state, option, out) -> {
        boolean jumpedBefore = hasCompleteState ? state % 2 == 1 : hiddenState[0];
        boolean jumps = option.start() != state / 2;
        out.add(0, jumpedBefore && jumps ? 1 : 0);
        hiddenState[0] = jumps;
        return 2L * option.end() + (hasCompleteState && jumps ? 1 : 0);
      };
    }
  }

  @Test
  void rejectsAFeatureWithHiddenState() throws IOException {
    FeatureContract contract = new FeatureContract() {};
    contract.dependsOnEarlierPhrasesOnlyThroughItsState(new DoubleJumps(true), directory);
    assertThatThrownBy(() ->
            contract.dependsOnEarlierPhrasesOnlyThroughItsState(new DoubleJumps(false), directory))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("in the state");
  }
}
