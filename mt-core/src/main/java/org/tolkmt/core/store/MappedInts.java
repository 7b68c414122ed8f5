package org.tolkmt.core.store;

import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.nio.IntBuffer;

/// A `long`-indexed `int` array in a [SpillFile]. Threads may set distinct elements concurrently.
public final class MappedInts {
  /// A `ByteBuffer` cannot exceed 2 GiB.
  private static final int CHUNK_SHIFT = 28;

  private static final int CHUNK_MASK = (1 << CHUNK_SHIFT) - 1;

  /// Views of the segment, for the reason given in [ChecksummedSegment].
  private final IntBuffer[] chunks;

  MappedInts(MemorySegment segment) {
    long size = segment.byteSize() / Integer.BYTES;
    chunks = new IntBuffer[(int) (size >>> CHUNK_SHIFT) + 1];
    for (int i = 0; i < chunks.length; i++) {
      long first = (long) i << CHUNK_SHIFT;
      chunks[i] =
          segment
              .asSlice(
                  first * Integer.BYTES, Math.min(size - first, 1L << CHUNK_SHIFT) * Integer.BYTES)
              .asByteBuffer()
              .order(ByteOrder.nativeOrder())
              .asIntBuffer();
    }
  }

  public int get(long index) {
    return chunks[(int) (index >>> CHUNK_SHIFT)].get((int) index & CHUNK_MASK);
  }

  public float getFloat(long index) {
    return Float.intBitsToFloat(get(index));
  }

  public void set(long index, int value) {
    chunks[(int) (index >>> CHUNK_SHIFT)].put((int) index & CHUNK_MASK, value);
  }

  /// Copies `values` to the elements that start at `index`.
  public void set(long index, int[] values) {
    for (int i = 0; i < values.length; i++) {
      set(index + i, values[i]);
    }
  }
}
