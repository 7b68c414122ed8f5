package org.tolkmt.decoder.collection;

import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;

/// Assigns consecutive ids to distinct fixed-width rows of `long`s. Reuses its arrays.
public final class RowInterner {
  private static final int MIN_SLOTS = 256;

  private long[] cells = new long[1024];
  private int width;
  private int size;

  /// Rows with a lower id are not in the hash index.
  private int firstIndexedRow;

  /// An open-addressing table of `rowId + 1`. Slots of rows below `firstIndexedRow` count as free.
  private int[] slots = new int[MIN_SLOTS];

  public void clear(int width) {
    this.width = width;
    size = 0;
    firstIndexedRow = 0;
    Arrays.fill(slots, 0);
  }

  /// Removes all rows from the hash index in constant time. They remain readable by id.
  public void resetIndex() {
    firstIndexedRow = size;
  }

  public int size() {
    return size;
  }

  /// Returns the id of the indexed row that equals `row`, or adds `row` with the id `size()`.
  public int intern(long[] row) {
    int mask = slots.length - 1;
    int slot = hashRow(row, 0) & mask;
    for (; slots[slot] > firstIndexedRow; slot = (slot + 1) & mask) {
      if (equalsRow(slots[slot] - 1, row)) {
        return slots[slot] - 1;
      }
    }
    cells = LongArrays.grow(cells, (size + 1) * width);
    for (int i = 0; i < width; i++) {
      cells[size * width + i] = row[i];
    }
    slots[slot] = ++size;
    if ((size - firstIndexedRow) * 4 > slots.length) {
      growIndex();
    }
    return size - 1;
  }

  public long get(int rowId, int column) {
    return cells[rowId * width + column];
  }

  public void copyRow(int rowId, long[] destination) {
    for (int i = 0; i < width; i++) {
      destination[i] = cells[rowId * width + i];
    }
  }

  private boolean equalsRow(int rowId, long[] row) {
    long difference = 0;
    for (int i = 0; i < width; i++) {
      difference |= cells[rowId * width + i] ^ row[i];
    }
    return difference == 0;
  }

  private int hashRow(long[] array, int start) {
    long hash = 0;
    for (int i = 0; i < width; i++) {
      hash = (Long.rotateLeft(hash, 23) ^ array[start + i]) * 0x9e3779b97f4a7c15L;
    }
    return (int) (hash >>> 40 ^ hash >>> 32);
  }

  private void growIndex() {
    slots = new int[slots.length * 2];
    for (int rowId = firstIndexedRow; rowId < size; rowId++) {
      int slot = hashRow(cells, rowId * width);
      while (slots[slot & (slots.length - 1)] != 0) {
        slot++;
      }
      slots[slot & (slots.length - 1)] = rowId + 1;
    }
  }
}
