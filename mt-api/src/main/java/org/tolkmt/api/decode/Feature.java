package org.tolkmt.api.decode;

import java.util.OptionalInt;

/// A feature function of the log-linear model, with dense or sparse values. Immutable, and shared
/// by threads.
public sealed interface Feature permits PhraseFeature, JumpFeature, StatefulFeature {
  /// Returns the weights before tuning, one for each dense value.
  float[] initialWeights();

  /// Returns whether tuning may change this feature's weights.
  default boolean isTunable() {
    return true;
  }

  /// Returns the index of this feature's dense value that equals minus the target token count, if
  /// it has one. Tuning adjusts that weight to control the output length.
  default OptionalInt getWordPenaltyIndex() {
    return OptionalInt.empty();
  }
}
