package org.tolkmt.phrase.reordering;

import org.tolkmt.api.align.SentencePair;

/// The cells of an alignment matrix that are corners of a link or a block. They determine the
/// orientation of adjacent phrase pairs in training.
@FunctionalInterface
public interface Corners {
  /// The bits of a corner type. A clear bit means that the corner is at the start of that span.
  int SOURCE_END = 1;

  int TARGET_END = 2;

  /// Returns whether the cell is a corner of `cornerType`. Positions range from −1 to the sentence
  /// length.
  boolean isCorner(int cornerType, int source, int target);

  /// The word-based model: each link is a corner of every type.
  static Corners ofLinks(SentencePair pair) {
    return (cornerType, i, j) -> pair.isAligned(i, j);
  }

  /// The hierarchical model: the corners of all consistent span pairs, of any length.
  static Corners ofBlocks(SentencePair pair) {
    return new BlockCorners(pair);
  }
}
