package org.tolkmt.text;

import org.junit.jupiter.api.Nested;
import org.tolkmt.testkit.CleanerContract;
import org.tolkmt.testkit.CorpusFormatContract;
import org.tolkmt.testkit.TextStepContract;
import org.tolkmt.testkit.TokenizerContract;

/// Runs each service's contract on this module's components.
class ContractsTest {
  @Nested
  class CorpusFormats extends CorpusFormatContract {}

  @Nested
  class Tokenizers extends TokenizerContract {}

  @Nested
  class TextSteps extends TextStepContract {}

  @Nested
  class Cleaners extends CleanerContract {}
}
