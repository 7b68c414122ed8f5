package org.tolkmt.pipeline;

import org.junit.jupiter.api.Nested;
import org.tolkmt.testkit.EngineContract;
import org.tolkmt.testkit.FeatureContract;

/// Runs the contracts of the components that need several modules. Each module tests its others.
class ContractsTest {
  @Nested
  class Engines extends EngineContract {}

  @Nested
  class Features extends FeatureContract {
    Features() {
      super("class-lm", "guess", "nnjm");
    }
  }
}
