package org.tolkmt.align;

import org.junit.jupiter.api.Nested;
import org.tolkmt.testkit.AlignerContract;
import org.tolkmt.testkit.FeatureContract;
import org.tolkmt.testkit.SymmetrizerContract;
import org.tolkmt.testkit.WordClassesContract;

/// Runs each service's contract on this module's components.
class ContractsTest {
  @Nested
  class Clusterings extends WordClassesContract {}

  @Nested
  class Aligners extends AlignerContract {}

  @Nested
  class Symmetrizers extends SymmetrizerContract {}

  @Nested
  class Features extends FeatureContract {}
}
