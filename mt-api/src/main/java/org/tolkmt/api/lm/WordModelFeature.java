package org.tolkmt.api.lm;

/// A feature backed by a language model of target words, which tools can query for next-word
/// predictions.
public interface WordModelFeature {
  /// Returns the language model.
  LanguageModel model();
}
