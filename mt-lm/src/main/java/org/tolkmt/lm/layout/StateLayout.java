package org.tolkmt.lm.layout;

import org.tolkmt.lm.ngram.WordIds;

/// The layout of one `NgramAutomaton` state in an `int` array.
///
/// A header (back-off weight, back-off state, slot count) is followed by a linear-probing hash
/// table of arcs (word, log10 probability, next state). Most states have one or two arcs, so the
/// header and the arc share a cache line. The root is indexed directly by word id.
public final class StateLayout {
  public static final int ROOT = 0;

  public static final int BACKOFF_WEIGHT = 0;
  public static final int BACKOFF_STATE = 1;
  public static final int SLOT_COUNT = 2;
  static final int HEADER_SIZE = 3;

  public static final int WORD = 0;
  public static final int PROBABILITY = 1;
  public static final int NEXT_STATE = 2;
  static final int ARC_SIZE = 3;

  /// Marks an empty slot. `<s>` is never predicted, so only the root has an arc for it.
  public static final int NO_WORD = WordIds.START;

  /// A state with at most this many arcs has no empty slots, and is scanned linearly.
  private static final int MAX_SCANNED_ARCS = 4;

  private StateLayout() {}

  public static int computeSlotCount(int arcCount) {
    return arcCount <= MAX_SCANNED_ARCS ? arcCount : arcCount + arcCount / 2;
  }

  /// Returns the slot at which probing for `word` starts.
  public static int getHomeSlot(int word, int slotCount) {
    return (int) ((Integer.toUnsignedLong(word * 0x9e3779b1) * slotCount) >>> 32);
  }

  /// Returns whether probing for `word` can stop at `found`. Arcs are inserted by ascending word
  /// id, so a successful probe passes only lower ids (ordered hashing; Amble and Knuth 1974).
  public static boolean endsSearch(int found, int word) {
    return found > word || found == NO_WORD;
  }

  /// Returns the offset of `slot` from the start of its state.
  public static long getArcOffset(int slot) {
    return HEADER_SIZE + (long) slot * ARC_SIZE;
  }

  public static void putHeader(
      int[] out, int state, float log10Backoff, int backoffState, int slotCount) {
    out[state + BACKOFF_WEIGHT] = Float.floatToRawIntBits(log10Backoff);
    out[state + BACKOFF_STATE] = backoffState;
    out[state + SLOT_COUNT] = slotCount;
  }

  /// Returns the index in `out` for a new arc of `word`. `state` must have a header and a free
  /// slot.
  public static int findFreeArc(int[] out, int state, int word) {
    int slotCount = out[state + SLOT_COUNT];
    int slot = getHomeSlot(word, slotCount);
    while (out[state + (int) getArcOffset(slot) + WORD] != NO_WORD) {
      slot = slot + 1 == slotCount ? 0 : slot + 1;
    }
    return state + (int) getArcOffset(slot);
  }

  public static void putArc(int[] out, int arc, int word, float log10Probability, int nextState) {
    out[arc + WORD] = word;
    out[arc + PROBABILITY] = Float.floatToRawIntBits(log10Probability);
    out[arc + NEXT_STATE] = nextState;
  }
}
