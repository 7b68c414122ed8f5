package org.tolkmt.lm.ngram;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import org.tolkmt.core.store.ByteReader;
import org.tolkmt.core.store.ByteWriter;

/// Interns byte strings as consecutive ids, without allocating an object per string. Not
/// thread-safe.
public final class ByteStrings {
  private static final long HASH_MULTIPLIER = 0x9e3779b97f4a7c15L;

  private final ByteWriter pool = new ByteWriter();
  private final IntArrayList starts = IntArrayList.of(0);

  /// Strings shorter than this are stored inline in their key, so a lookup does not read the pool.
  private static final int INLINE_LIMIT = Long.BYTES;

  /// Each slot is a key followed by the string's id plus 1, or by 0 if the slot is empty.
  private long[] slots = new long[1 << 10];

  public int size() {
    return starts.size() - 1;
  }

  /// Returns the id of the range `[from, to)` of `bytes`. A new string gets the id [#size()].
  public int intern(byte[] bytes, int from, int to) {
    long key = computeKey(bytes, from, to);
    int slot = findSlot(key, bytes, from, to);
    if (slots[slot + 1] != 0) {
      return (int) slots[slot + 1] - 1;
    }
    starts.add(pool.putBytes(bytes, from, to - from).size());
    slots[slot] = key;
    slots[slot + 1] = size();
    if (3L * size() > slots.length) {
      grow();
    }
    return size() - 1;
  }

  /// Returns the id of the range, or −1 if absent. Thread-safe while no thread calls [#intern].
  public int find(byte[] bytes, int from, int to) {
    return (int) slots[findSlot(computeKey(bytes, from, to), bytes, from, to) + 1] - 1;
  }

  /// Returns the string's slot, or the empty slot at which it would be inserted.
  private int findSlot(long key, byte[] bytes, int from, int to) {
    int slot = getHomeSlot(key);
    for (; slots[slot + 1] != 0; slot = (slot + 2) & (slots.length - 1)) {
      int id = (int) slots[slot + 1] - 1;
      if (slots[slot] == key
          && (to - from < INLINE_LIMIT
              || Arrays.equals(
                  bytes, from, to, pool.array(), starts.getInt(id), starts.getInt(id + 1)))) {
        break;
      }
    }
    return slot;
  }

  /// Returns a reader over the string with the given `id`.
  public ByteReader get(int id) {
    return new ByteReader(pool.array())
        .seek(starts.getInt(id))
        .getSlice(starts.getInt(id + 1) - starts.getInt(id));
  }

  /// Returns the packed length and bytes of a short string, otherwise a hash with the top bit set.
  private static long computeKey(byte[] bytes, int from, int to) {
    if (to - from < INLINE_LIMIT) {
      // Near the end of the array, eight bytes can only be read from a copy.
      long packedBytes =
          (from + Long.BYTES <= bytes.length
              ? (long) ByteWriter.LONGS.get(bytes, from)
              : (long) ByteWriter.LONGS.get(Arrays.copyOfRange(bytes, from, from + Long.BYTES), 0));
      return (long) (to - from) << (Long.SIZE - Byte.SIZE)
          | (packedBytes & ~(-1L << (Byte.SIZE * (to - from))));
    }
    long hash = (long) to - from;
    for (int offset = from; offset < to; offset += Long.BYTES) {
      hash =
          Long.rotateLeft(
              (hash ^ (long) ByteWriter.LONGS.get(bytes, Math.min(offset, to - Long.BYTES)))
                  * HASH_MULTIPLIER,
              Integer.SIZE);
    }
    return hash | Long.MIN_VALUE;
  }

  private int getHomeSlot(long key) {
    return (int) ((key * HASH_MULTIPLIER) >>> (Long.numberOfLeadingZeros(slots.length) + 1)) & -2;
  }

  private void grow() {
    long[] old = slots;
    slots = new long[Math.multiplyExact(old.length, 2)];
    for (int from = 0; from < old.length; from += 2) {
      if (old[from + 1] != 0) {
        int slot = getHomeSlot(old[from]);
        while (slots[slot + 1] != 0) {
          slot = (slot + 2) & (slots.length - 1);
        }
        slots[slot] = old[from];
        slots[slot + 1] = old[from + 1];
      }
    }
  }
}
