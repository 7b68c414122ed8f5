package org.tolkmt.tuning;

import org.junit.jupiter.api.Nested;
import org.tolkmt.testkit.TunerContract;

/// Runs each service's contract on this module's components.
class ContractsTest {
  @Nested
  class Tuners extends TunerContract {}
}
