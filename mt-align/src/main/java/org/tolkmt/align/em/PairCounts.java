package org.tolkmt.align.em;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.io.Serializable;
import org.tolkmt.core.store.SectionFile;
import org.tolkmt.core.store.SectionWriter;

/// A sparse map from pairs of a source and a target unit to an expected count or a probability.
///
/// Each unit has a small open-addressing hash table, and a pair is stored in the table of its rarer
/// unit. Lookups for a rare word therefore touch one or two cache lines, and frequent words have
/// small tables.
@SuppressWarnings("serial")
public final class PairCounts implements Serializable {
  private static final int STARTS = 0;
  private static final int SLOTS = 1;

  private static final int EMPTY = 0;

  /// The offset of each table in `slots`. Source unit e has table 2e; target unit f has table 2f +
  /// 1.
  private final int[] starts;

  /// Two ints per slot: the other unit's id plus 1, and the float bits of the value. The slot count
  /// of a table is a power of two.
  private final int[] slots;

  private PairCounts(int[] starts, int[] slots) {
    this.starts = starts;
    this.slots = slots;
  }

  public static long toKey(int source, int target) {
    return (long) source << 32 | target;
  }

  public static int getSource(long key) {
    return (int) (key >>> 32);
  }

  public static int getTarget(long key) {
    return (int) key;
  }

  public static void addAll(Long2LongOpenHashMap counts, Long2LongOpenHashMap sums) {
    // Keys arrive in hash order, which causes primary clustering in an undersized table.
    sums.ensureCapacity(sums.size() + counts.size());
    counts
        .long2LongEntrySet()
        .fastForEach(entry -> sums.addTo(entry.getLongKey(), entry.getLongValue()));
  }

  public static long[] getSortedKeys(Long2LongOpenHashMap counts) {
    long[] keys = counts.keySet().toLongArray();
    LongArrays.radixSort(keys);
    return keys;
  }

  /// Builds the map. `keys` must be sorted, so that the layout is deterministic.
  public static PairCounts of(long[] keys, float[] counts, int unitCount) {
    int[] starts = new int[2 * unitCount + 1];
    for (long key : keys) {
      starts[getTableIndex(getSource(key), getTarget(key)) + 1]++;
    }
    for (int table = 1; table < starts.length; table++) {
      starts[table] =
          Math.addExact(starts[table - 1], 2 * HashCommon.nextPowerOfTwo(2 * starts[table] + 1));
    }
    PairCounts pairs = new PairCounts(starts, new int[starts[2 * unitCount]]);
    for (int i = 0; i < keys.length; i++) {
      int slot = pairs.findSlot(getSource(keys[i]), getTarget(keys[i]));
      pairs.slots[slot] = Math.min(getSource(keys[i]), getTarget(keys[i])) + 1;
      pairs.slots[slot + 1] = Float.floatToRawIntBits(counts[i]);
    }
    return pairs;
  }

  public float get(int source, int target) {
    return Float.intBitsToFloat(slots[findSlot(source, target) + 1]);
  }

  /// Returns the offset of the pair's slot or, if it is absent, of an empty slot, whose value is 0.
  private int findSlot(int source, int target) {
    int table = getTableIndex(source, target);
    int slotKey = Math.min(source, target) + 1;
    int start = starts[table];
    int mask = starts[table + 1] - start - 2;
    int offset = ((slotKey * 0x9e3779b1) >>> 8) & mask;
    while (slots[start + offset] != slotKey && slots[start + offset] != EMPTY) {
      offset = (offset + 2) & mask;
    }
    return start + offset;
  }

  private static int getTableIndex(int source, int target) {
    return Math.max(2 * source, 2 * target + 1);
  }

  public void write(SectionWriter out) {
    out.putInts(starts).endSection().putInts(slots).endSection();
  }

  public static PairCounts read(SectionFile file, int firstIndex) {
    return new PairCounts(
        file.getSection(firstIndex + STARTS).toInts(),
        file.getSection(firstIndex + SLOTS).toInts());
  }
}
