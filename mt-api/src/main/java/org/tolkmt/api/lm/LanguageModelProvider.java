package org.tolkmt.api.lm;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import org.tolkmt.api.Component;
import org.tolkmt.api.Context;
import org.tolkmt.api.text.Corpus;

/// Estimates and loads one type of [LanguageModel].
public interface LanguageModelProvider extends Component {
  /// Estimates a model from `corpus`, and writes it to the new `file`.
  ///
  /// @throws IOException if writing fails
  void estimate(Corpus corpus, Path file, Context context) throws IOException;

  /// Opens a `file` written by [#estimate]. The model is valid until `arena` closes.
  ///
  /// @throws IOException if reading fails
  LanguageModel load(Path file, Arena arena) throws IOException;
}
