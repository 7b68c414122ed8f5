package org.tolkmt.lm.joint;

import org.tolkmt.api.align.Link;

/// Maps (slot, symbol) to a row of the embedding matrix. The slots are the positions of the source
/// window, the two preceding target words, and the output word.
final class EmbeddingIndex {
  /// The number of source words on each side of the window's centre.
  static final int WINDOW_RADIUS = 4;

  static final int WINDOW_SIZE = 2 * WINDOW_RADIUS + 1;
  static final int PREVIOUS_WORD = WINDOW_SIZE;
  static final int SECOND_PREVIOUS_WORD = WINDOW_SIZE + 1;

  /// The output slot. All lower slots are inputs.
  static final int OUTPUT = WINDOW_SIZE + 2;

  final ClassVocabulary source;
  final ClassVocabulary target;
  final int sourceBoundary;
  final int targetBoundary;

  EmbeddingIndex(ClassVocabulary source, ClassVocabulary target) {
    this.source = source;
    this.target = target;
    sourceBoundary = source.getBoundarySymbol();
    targetBoundary = target.getBoundarySymbol();
  }

  int size() {
    return getRow(OUTPUT + 1, 0);
  }

  ClassVocabulary getVocabulary(int slot) {
    return slot < WINDOW_SIZE ? source : target;
  }

  int getRow(int slot, int symbol) {
    return Math.min(slot, WINDOW_SIZE) * source.size()
        + Math.max(slot - WINDOW_SIZE, 0) * target.size()
        + symbol;
  }

  /// Returns the row shared by all symbols in the class of `symbol`.
  int getClassRow(int slot, int symbol) {
    return getRow(slot, getVocabulary(slot).classOf(symbol));
  }

  /// Returns each target word's affiliation, the source position at the centre of its window: the
  /// middle one of its aligned positions. An unaligned word inherits that of the next aligned word,
  /// or else of the previous one.
  static int[] computeAffiliations(int[] links, int targetLength) {
    int[] counts = new int[targetLength];
    int[] seen = new int[targetLength];
    int[] centres = new int[targetLength];
    int last = -1;
    for (int link : links) {
      counts[Link.target(link)]++;
      last = Math.max(last, Link.target(link));
    }
    for (int link : links) {
      int j = Link.target(link);
      centres[j] = seen[j]++ == (counts[j] - 1) / 2 ? Link.source(link) : centres[j];
    }
    for (int j = targetLength - 1; j >= 0 && last >= 0; j--) {
      centres[j] = counts[j] > 0 ? centres[j] : centres[j > last ? last : j + 1];
    }
    return centres;
  }
}
