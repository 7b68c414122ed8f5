package org.tolkmt.decoder.collection;

import it.unimi.dsi.fastutil.longs.LongArrays;

/** A binary heap of {@link PackedScore} items, with the best on top. */
public final class PackedScoreHeap {
  private long[] heap = new long[1024];
  private int size;

  public void clear() {
    size = 0;
  }

  public int size() {
    return size;
  }

  public void add(long packed) {
    heap = LongArrays.grow(heap, size + 1);
    int i = size++;
    for (; i > 0 && packed < heap[(i - 1) / 2]; i = (i - 1) / 2) {
      heap[i] = heap[(i - 1) / 2];
    }
    heap[i] = packed;
  }

  public long peek() {
    return heap[0];
  }

  public void replaceTop(long packed) {
    int i = 0;
    for (int child = 2 * i + 1; child < size; child = 2 * i + 1) {
      child += child + 1 < size && heap[child + 1] < heap[child] ? 1 : 0;
      if (heap[child] >= packed) {
        break;
      }
      heap[i] = heap[child];
      i = child;
    }
    heap[i] = packed;
  }
}
