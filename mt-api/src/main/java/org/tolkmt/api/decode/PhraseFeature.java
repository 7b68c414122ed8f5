package org.tolkmt.api.decode;

/// A stateless feature of a phrase pair. Its values are cached across sentences.
public non-sealed interface PhraseFeature extends Feature {
  /// Adds the values of `pair` to `out`.
  void score(PhrasePair pair, Scores out);
}
