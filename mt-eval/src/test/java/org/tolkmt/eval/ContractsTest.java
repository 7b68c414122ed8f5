package org.tolkmt.eval;

import org.junit.jupiter.api.Nested;
import org.tolkmt.testkit.MetricContract;
import org.tolkmt.testkit.RescorerContract;

/// Runs each service's contract on this module's components.
class ContractsTest {
  @Nested
  class Metrics extends MetricContract {}

  @Nested
  class Rescorers extends RescorerContract {}
}
