package org.tolkmt.core.store;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.TolkException;

/// The mapped data of a file of any size. Each block's checksum is verified on first access, so
/// opening reads no data and corrupt bytes are never returned.
///
/// Accessed pages count towards the resident set in units of up to 2 MiB, so random lookups soon
/// make a whole table resident. If the file is large relative to the maximum heap, [#copy]
/// therefore uses file reads instead of the mapping.
final class ChecksummedSegment {
  /// A `ByteBuffer` cannot exceed 2 GiB.
  private static final int CHUNK_SHIFT = 30;

  private static final int CHUNK_MASK = (1 << CHUNK_SHIFT) - 1;

  private static final int HEAP_PER_MAPPED_BYTE = 8;

  private final Path file;
  private final long size;

  /// Keeps a [ResourceArena] reachable, and so mapped.
  private final Arena arena;

  /// Views of the segment. They check the arena's liveness as the segment does, but need no
  /// `VarHandle`, which is slow in the interpreter and under C1, where short commands run.
  private final ByteBuffer[] chunks;

  private final ByteBuffer checksums;

  /// Not a channel, which one interrupted thread would close for all. It closes with a
  /// [ResourceArena], and otherwise when it is unreachable.
  private final @Nullable RandomAccessFile unmapped;

  /// The data race is benign: at worst, a block is verified twice.
  private final boolean[] verified;

  /// `segment` holds `size` bytes of data, then their checksums.
  ChecksummedSegment(Path file, MemorySegment segment, long size, Arena arena) throws IOException {
    this.arena = arena;
    this.file = file;
    this.size = size;
    verified = new boolean[(int) ((size + FileFormat.BLOCK_BYTES - 1) >>> FileFormat.BLOCK_SHIFT)];
    long checksumBytes = (long) verified.length * Integer.BYTES;
    if (segment.byteSize() != size + checksumBytes) {
      throw FileFormat.createCorruptionError(file);
    }
    unmapped =
        size > Runtime.getRuntime().maxMemory() / HEAP_PER_MAPPED_BYTE
            ? new RandomAccessFile(file.toFile(), "r")
            : null;
    if (arena instanceof ResourceArena owner && unmapped != null) {
      owner.<AutoCloseable>register(this::closeFile);
    }
    checksums = createView(segment, size, checksumBytes);
    chunks = new ByteBuffer[(int) (size >>> CHUNK_SHIFT) + 1];
    for (int i = 0; i < chunks.length; i++) {
      long start = (long) i << CHUNK_SHIFT;
      chunks[i] = createView(segment, start, Math.min(size - start, 1L << CHUNK_SHIFT));
    }
  }

  private static ByteBuffer createView(MemorySegment segment, long start, long length) {
    return segment.asSlice(start, length).asByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
  }

  /// Returns the chunk that contains `position`, verified up to the end of that position's block.
  ByteBuffer getVerifiedChunk(long position) {
    int block = (int) (position >>> FileFormat.BLOCK_SHIFT);
    if (!verified[block]) {
      verify(
          block,
          chunks[(int) (position >>> CHUNK_SHIFT)].slice(
              toChunkOffset(position & -FileFormat.BLOCK_BYTES), getBlockLength(block)));
    }
    return chunks[(int) (position >>> CHUNK_SHIFT)];
  }

  /// Reads the `int`s at the first `count` of `indices`, relative to byte `start`.
  /// [#getVerifiedChunk] must have verified their blocks.
  void gather(long start, long[] indices, int count, int[] values) {
    for (int i = 0; i < count; i++) {
      long position = start + indices[i] * Integer.BYTES;
      values[i] = chunks[(int) (position >>> CHUNK_SHIFT)].getInt(toChunkOffset(position));
    }
  }

  static int toChunkOffset(long position) {
    return (int) position & CHUNK_MASK;
  }

  /// Copies bytes that lie within one block.
  void copy(long position, byte[] destination, int offset, int count) {
    if (unmapped == null) {
      getVerifiedChunk(position).get(toChunkOffset(position), destination, offset, count);
      return;
    }
    int block = (int) (position >>> FileFormat.BLOCK_SHIFT);
    if (!verified[block]) {
      byte[] blockBytes = new byte[getBlockLength(block)];
      read(unmapped, position & -FileFormat.BLOCK_BYTES, blockBytes, 0, blockBytes.length);
      verify(block, ByteBuffer.wrap(blockBytes));
    }
    read(unmapped, position, destination, offset, count);
  }

  private synchronized void read(
      RandomAccessFile from, long position, byte[] destination, int index, int count) {
    try {
      if (!arena.scope().isAlive() || !from.getFD().valid()) {
        throw new IllegalStateException(file + " is closed");
      }
      from.seek(FileFormat.HEADER_BYTES + position);
      from.readFully(destination, index, count);
    } catch (IOException e) {
      throw TolkException.fromIoException(file, e);
    }
  }

  /// Synchronized, so that no read in progress uses a descriptor that has been reassigned.
  private synchronized void closeFile() throws IOException {
    if (unmapped != null) {
      unmapped.close();
    }
  }

  private int getBlockLength(int block) {
    return (int) Math.min(FileFormat.BLOCK_BYTES, size - ((long) block << FileFormat.BLOCK_SHIFT));
  }

  private void verify(int block, ByteBuffer bytes) {
    if (FileFormat.computeChecksum(bytes) != checksums.getInt(block * Integer.BYTES)) {
      throw FileFormat.createCorruptionError(file);
    }
    verified[block] = true;
  }
}
