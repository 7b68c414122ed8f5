package org.tolkmt.core.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.function.ObjIntConsumer;

/// A mapped array that may exceed 2 GiB. An index counts elements of the type read. Thread-safe.
public final class Section {
  private final ChecksummedSegment memory;
  private final long start;
  private final long bytes;

  Section(ChecksummedSegment memory, long start, long bytes) {
    this.memory = memory;
    this.start = start;
    this.bytes = bytes;
  }

  public long getByteSize() {
    return bytes;
  }

  public int getInt(long index) {
    long position = start + index * Integer.BYTES;
    return memory.getVerifiedChunk(position).getInt(ChecksummedSegment.toChunkOffset(position));
  }

  /// Reads the `int`s at the first `count` of `indices` into `values`. On cache misses, this is
  /// several times faster than [#getInt], because consecutive independent loads overlap.
  public void gather(long[] indices, int count, int[] values) {
    for (int i = 0; i < count; i++) {
      memory.getVerifiedChunk(start + indices[i] * Integer.BYTES);
    }
    memory.gather(start, indices, count, values);
  }

  public float getFloat(long index) {
    return Float.intBitsToFloat(getInt(index));
  }

  public long getLong(long index) {
    long position = start + index * Long.BYTES;
    return memory.getVerifiedChunk(position).getLong(ChecksummedSegment.toChunkOffset(position));
  }

  public byte[] getBytes(long index, int length) {
    byte[] copy = new byte[length];
    for (int offset = 0; offset < length; ) {
      long position = start + index + offset;
      int count =
          Math.min(
              length - offset, FileFormat.BLOCK_BYTES - (int) (position % FileFormat.BLOCK_BYTES));
      memory.copy(position, copy, offset, count);
      offset += count;
    }
    return copy;
  }

  /// Copies the whole section to the heap.
  public byte[] toBytes() {
    return getBytes(0, Math.toIntExact(bytes));
  }

  /// Decodes the whole section as UTF-8.
  public String toText() {
    return new String(toBytes(), UTF_8);
  }

  /// Copies the whole section to the heap.
  public int[] toInts() {
    int[] copy = new int[Math.toIntExact(bytes / Integer.BYTES)];
    forEachBlock(
        (block, index) -> block.asIntBuffer().get(copy, index, block.remaining() / Integer.BYTES));
    return copy;
  }

  public float[] toFloats() {
    float[] copy = new float[Math.toIntExact(bytes / Float.BYTES)];
    forEachBlock(
        (block, index) -> block.asFloatBuffer().get(copy, index, block.remaining() / Float.BYTES));
    return copy;
  }

  /// Passes the section's part of each checksum block, and the index of its first 4-byte value.
  private void forEachBlock(ObjIntConsumer<ByteBuffer> action) {
    for (long position = start; position < start + bytes; ) {
      int length =
          (int)
              Math.min(
                  start + bytes - position,
                  FileFormat.BLOCK_BYTES - position % FileFormat.BLOCK_BYTES);
      ByteBuffer chunk = memory.getVerifiedChunk(position);
      action.accept(
          chunk.slice(ChecksummedSegment.toChunkOffset(position), length).order(chunk.order()),
          (int) ((position - start) / Integer.BYTES));
      position += length;
    }
  }
}
