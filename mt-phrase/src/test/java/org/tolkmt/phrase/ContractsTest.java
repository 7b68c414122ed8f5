package org.tolkmt.phrase;

import org.junit.jupiter.api.Nested;
import org.tolkmt.api.decode.FeatureProvider;
import org.tolkmt.testkit.FeatureContract;
import org.tolkmt.testkit.PhraseExtractorContract;
import org.tolkmt.testkit.PhraseScorerContract;

/// Runs each service's contract on this module's components.
class ContractsTest {
  @Nested
  class Extractors extends PhraseExtractorContract {}

  @Nested
  class Scorers extends PhraseScorerContract {}

  @Nested
  class Features extends FeatureContract {
    /// `guess` needs a language model, so `mt-pipeline` tests it.
    @Override
    protected boolean isIncluded(FeatureProvider provider) {
      return !provider.name().equals("guess");
    }
  }
}
