package org.tolkmt.decoder;

import org.junit.jupiter.api.Nested;
import org.tolkmt.testkit.FeatureContract;
import org.tolkmt.testkit.SearchContract;

/// Runs each service's contract on this module's components.
class ContractsTest {
  @Nested
  class Features extends FeatureContract {}

  @Nested
  class Searches extends SearchContract {}
}
