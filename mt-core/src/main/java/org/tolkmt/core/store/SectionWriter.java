package org.tolkmt.core.store;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.tolkmt.api.TolkException;

/// Writes a [FileFormat] file sequentially. All elements of a section have the same size. The file
/// is invalid until [#finish] returns.
public final class SectionWriter implements AutoCloseable {
  /// Linux can cache aligned writes of this size in huge pages, which are faster to read.
  private static final int CHUNK_BYTES = 2 << 20;

  private final FileFormat format;
  private final Path file;
  private final FileChannel channel;

  /// The header shifts the data relative to the aligned file chunks, so each chunk starts with the
  /// last `HEADER_BYTES` of the previous buffer.
  private final ByteBuffer chunk = ByteBuffer.allocateDirect(FileFormat.HEADER_BYTES + CHUNK_BYTES);

  private final ByteBuffer buffer =
      chunk.slice(FileFormat.HEADER_BYTES, CHUNK_BYTES).order(ByteOrder.LITTLE_ENDIAN);
  private final IntArrayList checksums = new IntArrayList();
  private final LongArrayList sectionEnds = new LongArrayList();
  private long flushedBytes;

  SectionWriter(FileFormat format, Path file) {
    this.format = format;
    this.file = file;
    try {
      channel = FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    } catch (IOException e) {
      throw TolkException.fromIoException(file, e);
    }
  }

  public SectionWriter putLong(long value) {
    ensureRemaining().putLong(value);
    return this;
  }

  public SectionWriter putInts(int... values) {
    for (int offset = 0; offset < values.length; ) {
      int count = Math.min(values.length - offset, ensureRemaining().remaining() / Integer.BYTES);
      buffer.asIntBuffer().put(values, offset, count);
      buffer.position(buffer.position() + count * Integer.BYTES);
      offset += count;
    }
    return this;
  }

  public SectionWriter putFloats(float[] values) {
    for (float value : values) {
      ensureRemaining().putFloat(value);
    }
    return this;
  }

  public SectionWriter putBytes(byte[] bytes, int start, int length) {
    for (int offset = 0; offset < length; ) {
      int count = Math.min(length - offset, ensureRemaining().remaining());
      buffer.put(bytes, start + offset, count);
      offset += count;
    }
    return this;
  }

  /// Ends the current section. Later writes go to a new section.
  public SectionWriter endSection() {
    long end = flushedBytes + buffer.position();
    sectionEnds.add(end);
    int padding = (int) (FileFormat.alignSectionStart(end) - end);
    return putBytes(new byte[padding], 0, padding);
  }

  /// Writes the checksums and the header. Call it after the last [#endSection].
  public void finish() {
    // An empty section marks the end of the padding, and so the length of the data.
    endSection();
    flush();
    ByteBuffer table =
        ByteBuffer.allocate(checksums.size() * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    table.asIntBuffer().put(checksums.toIntArray());
    write(chunk.slice(0, FileFormat.HEADER_BYTES), flushedBytes);
    write(table, FileFormat.HEADER_BYTES + flushedBytes);
    write(format.createHeader(sectionEnds.toLongArray()), 0);
  }

  private ByteBuffer ensureRemaining() {
    if (!buffer.hasRemaining()) {
      flush();
    }
    return buffer;
  }

  private void flush() {
    int length = buffer.flip().limit();
    for (int start = 0; start < length; start += FileFormat.BLOCK_BYTES) {
      checksums.add(
          FileFormat.computeChecksum(
              buffer.slice(start, Math.min(FileFormat.BLOCK_BYTES, length - start))));
    }
    write(chunk.slice(0, length), flushedBytes);
    chunk.put(0, chunk, length, FileFormat.HEADER_BYTES);
    flushedBytes += length;
    buffer.clear();
  }

  private void write(ByteBuffer bytes, long position) {
    try {
      while (bytes.hasRemaining()) {
        channel.write(bytes, position + bytes.position());
      }
    } catch (IOException e) {
      throw TolkException.fromIoException(file, e);
    }
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException e) {
      throw TolkException.fromIoException(file, e);
    }
  }
}
