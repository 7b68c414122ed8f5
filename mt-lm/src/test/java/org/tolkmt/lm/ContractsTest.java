package org.tolkmt.lm;

import java.util.Set;
import org.junit.jupiter.api.Nested;
import org.tolkmt.api.decode.FeatureProvider;
import org.tolkmt.testkit.FeatureContract;
import org.tolkmt.testkit.LanguageModelContract;
import org.tolkmt.testkit.SmoothingContract;

/// Runs each service's contract on this module's components.
class ContractsTest {
  @Nested
  class LanguageModels extends LanguageModelContract {}

  @Nested
  class Smoothings extends SmoothingContract {}

  @Nested
  class Features extends FeatureContract {
    /// These features need word classes, so `mt-pipeline` tests them.
    @Override
    protected boolean isIncluded(FeatureProvider provider) {
      return !Set.of("class-lm", "nnjm").contains(provider.name());
    }
  }
}
