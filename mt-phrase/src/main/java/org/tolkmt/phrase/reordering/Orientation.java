package org.tolkmt.phrase.reordering;

/// The MSD orientation: the source position of a phrase relative to the adjacent target phrase.
enum Orientation {
  MONOTONE,
  SWAP,
  DISCONTINUOUS;

  static final int COUNT = 3;

  /// Returns the orientation in training, given whether the monotone and the swap corner are
  /// aligned.
  static Orientation ofCorners(boolean monotone, boolean swap) {
    return monotone == swap ? DISCONTINUOUS : monotone ? MONOTONE : SWAP;
  }

  /// Returns the orientation in decoding, given two consecutive source spans with exclusive ends.
  static Orientation ofSpans(int previousStart, int previousEnd, int start, int end) {
    return start == previousEnd ? MONOTONE : end == previousStart ? SWAP : DISCONTINUOUS;
  }

  /// Returns the feature index of this orientation relative to the previous phrase.
  @SuppressWarnings("EnumOrdinal") // The order is that of the values in files.
  int backwardIndex() {
    return ordinal();
  }

  /// Returns the feature index of this orientation relative to the next phrase.
  int forwardIndex() {
    return COUNT + backwardIndex();
  }
}
