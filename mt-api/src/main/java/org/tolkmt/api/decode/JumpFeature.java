package org.tolkmt.api.decode;

/// A distortion feature: it depends only on the order in which source spans are translated.
public non-sealed interface JumpFeature extends Feature {
  /// Adds to `out` the values for a phrase that starts at the source position `start`, after a
  /// phrase that ended at `previousEnd`, exclusive. For the first phrase, `previousEnd` is 0.
  void score(int previousEnd, int start, Scores out);
}
