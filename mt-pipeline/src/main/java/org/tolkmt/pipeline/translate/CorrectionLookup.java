package org.tolkmt.pipeline.translate;

import java.util.Optional;

/// The corrected translations of whole lines and sentences. Thread-safe.
public interface CorrectionLookup {
  /// Reads the corrections that were added since the last call.
  void refresh();

  /// Returns whether there is at least one correction.
  boolean hasAny();

  /// Returns the corrected translation of `text`, if there is one.
  Optional<String> translationOf(String text);
}
