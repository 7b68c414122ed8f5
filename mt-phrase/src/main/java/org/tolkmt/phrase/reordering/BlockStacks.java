package org.tolkmt.phrase.reordering;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/// The stacks of a shift-reduce parse of the translated source spans, in which adjacent spans merge
/// into blocks. Stacks are interned, so equal stacks have the same id. Not thread-safe.
final class BlockStacks {
  /// The initial stack: one empty block at the start of the sentence.
  static final int INITIAL = 0;

  private static final int BOTTOM = -1;

  /// By id, the packed id of the parent stack, and the start and end of the top block.
  private final LongArrayList stacks = new LongArrayList();

  private final Long2IntOpenHashMap ids = new Long2IntOpenHashMap();

  /// Resets for a new sentence. The stack with the single block `[0, end)` has the id `end`, and
  /// needs no hash lookup.
  void clear(int sentenceLength) {
    stacks.clear();
    ids.clear();
    ids.trim(1 << 12);
    for (int end = 0; end <= sentenceLength; end++) {
      stacks.add(pack(BOTTOM, 0, end));
    }
  }

  private static long pack(int parent, int start, int end) {
    return (long) parent << 32 | (long) start << 16 | end;
  }

  int start(int stack) {
    return (char) (stacks.getLong(stack) >>> 16);
  }

  int end(int stack) {
    return (char) stacks.getLong(stack);
  }

  private int getParent(int stack) {
    return (int) (stacks.getLong(stack) >> 32);
  }

  boolean covers(int stack, int position) {
    for (int parent = stack; parent != BOTTOM; parent = getParent(parent)) {
      if (start(parent) <= position && position < end(parent)) {
        return true;
      }
    }
    return false;
  }

  int push(int stack, int start, int end) {
    if (stack == BOTTOM) {
      return end;
    }
    if (start == end(stack) || end == start(stack)) {
      return push(getParent(stack), Math.min(start, start(stack)), Math.max(end, end(stack)));
    }
    int existingId = ids.putIfAbsent(pack(stack, start, end), stacks.size());
    if (existingId == 0) {
      stacks.add(pack(stack, start, end));
      return stacks.size() - 1;
    }
    return existingId;
  }
}
