package org.example.tolk;

import org.junit.jupiter.api.Nested;
import org.tolkmt.testkit.AlignerContract;
import org.tolkmt.testkit.EngineContract;
import org.tolkmt.testkit.FeatureContract;
import org.tolkmt.testkit.MetricContract;
import org.tolkmt.testkit.SmoothingContract;
import org.tolkmt.testkit.TunerContract;

/// A contract without specs tests every component of its service on the class path: this plugin's.
class ContractsTest {
  @Nested
  class Aligners extends AlignerContract {}

  @Nested
  class Smoothings extends SmoothingContract {}

  @Nested
  class Features extends FeatureContract {}

  @Nested
  class Tuners extends TunerContract {}

  @Nested
  class Metrics extends MetricContract {}

  @Nested
  class Engines extends EngineContract {}
}
