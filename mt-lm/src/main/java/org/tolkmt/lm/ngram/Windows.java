package org.tolkmt.lm.ngram;

import it.unimi.dsi.fastutil.ints.IntArrays;
import org.tolkmt.core.store.ByteReader;
import org.tolkmt.core.store.ByteWriter;

/// The records from which a [Block] is sorted. A window is a word followed by its context in
/// reverse, and represents that n-gram and all its suffixes. A context-only window has no word.
/// Each window has a caller-defined value.
///
/// A serialized window has one varint per word: the id plus 1, or [#NONE].
public final class Windows {
  public static final int NONE = 0;

  private final int order;

  /// The row length. A row holds the cells, the value and the n-gram index, which are accessed
  /// together and so share a cache line.
  private final int width;

  private int[] rows = {};
  private int size;

  /// Adds a context-only window with `value` for each word of `range`, so that unseen words also
  /// have a context.
  public Windows(int order, WordRanges ranges, int range, int value) {
    this.order = order;
    width = order + 2;
    ByteWriter window = new ByteWriter();
    for (int word = ranges.getFirstWord(range); word < ranges.getFirstWord(range + 1); word++) {
      put(word, window.clear().putVarLong(NONE));
      add(new ByteReader(window.array()).getSlice(window.size()), value);
    }
  }

  public static void put(int word, ByteWriter window) {
    window.putVarLong(word + 1L);
  }

  /// Deserializes and adds a window from all remaining bytes of `window`.
  public void add(ByteReader window, int value) {
    rows = IntArrays.grow(rows, Math.multiplyExact(size + 1, width));
    for (int depth = 0; window.hasRemaining(); depth++) {
      rows[size * width + depth] = window.getVarInt();
    }
    rows[size * width + order] = value;
    setNgram(size, cell(size, 0) - 1);
    size++;
  }

  /// Reserves capacity for `additionalCount` more windows.
  public void reserve(int additionalCount) {
    rows = IntArrays.ensureCapacity(rows, Math.multiplyExact(size + additionalCount, width));
  }

  int size() {
    return size;
  }

  public int value(int window) {
    return rows[window * width + order];
  }

  /// Returns the window's n-gram index at the last sorted level; initially its word id, or −1 for a
  /// context-only window.
  int ngram(int window) {
    return rows[window * width + order + 1];
  }

  void setNgram(int window, int ngram) {
    rows[window * width + order + 1] = ngram;
  }

  /// Returns the id plus 1 of the word `depth` positions before the predicted one, or [#NONE].
  int cell(int window, int depth) {
    return rows[window * width + depth];
  }

  /// Returns whether `window`, which has at least `n - 1` context words, has exactly that many.
  boolean endsAt(int window, int n) {
    return n == order || cell(window, n) == NONE;
  }
}
