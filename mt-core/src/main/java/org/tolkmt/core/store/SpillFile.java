package org.tolkmt.core.store;

import java.io.EOFException;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.Context;
import org.tolkmt.api.TolkException;

/// Stores arrays in a temporary file that is deleted on close or process exit. Data that fits in
/// the page cache may never be written to disk. Thread-safe.
public final class SpillFile implements AutoCloseable {
  private static final int BUFFER_INTS = 1 << 15;

  /// Per-thread direct buffers. Given a heap buffer, a channel allocates and caches a direct buffer
  /// of the same size.
  private static final ThreadLocal<ByteBuffer> BUFFERS =
      ThreadLocal.withInitial(() ->
          ByteBuffer.allocateDirect(BUFFER_INTS * Integer.BYTES).order(ByteOrder.nativeOrder()));

  private final Path directory;
  private final FileChannel channel;
  private final AtomicLong end = new AtomicLong();

  /// Created on demand, because closing a shared arena pauses every thread.
  private @Nullable Arena ownArena;

  /// The byte offset and element count of a stored array.
  public record Extent(long start, int length) {}

  public SpillFile(Path directory) {
    this.directory = directory;
    try {
      channel =
          FileChannel.open(
              Files.createTempFile(directory, "spill", ".tmp"),
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
    } catch (IOException e) {
      throw TolkException.fromIoException(directory, e);
    }
  }

  /// Returns a new spill file for corpus-sized data if `context` has a cluster; otherwise, that
  /// data stays on the heap.
  public static Optional<SpillFile> createIfDistributed(Context context) {
    return context.cluster().map(cluster -> new SpillFile(cluster.getScratchDirectory()));
  }

  public Path getDirectory() {
    return directory;
  }

  /// Appends the first `length` elements of `bytes`.
  public Extent append(byte[] bytes, int length) {
    Extent extent = new Extent(end.getAndAdd(length), length);
    write(ByteBuffer.wrap(bytes, 0, length), extent.start);
    return extent;
  }

  public byte[] readBytes(Extent extent) {
    byte[] bytes = new byte[extent.length];
    readBytes(extent, bytes, 0);
    return bytes;
  }

  /// Reads `extent` into `destination`, starting at `index`.
  public void readBytes(Extent extent, byte[] destination, int index) {
    read(ByteBuffer.wrap(destination).slice(index, extent.length), extent.start);
  }

  public Extent append(int[] values) {
    Extent extent = new Extent(end.getAndAdd((long) values.length * Integer.BYTES), values.length);
    for (int offset = 0; offset < values.length; offset += BUFFER_INTS) {
      ByteBuffer buffer = getBuffer(values.length - offset);
      buffer.asIntBuffer().put(values, offset, buffer.limit() / Integer.BYTES);
      write(buffer, extent.start + (long) offset * Integer.BYTES);
    }
    return extent;
  }

  public int[] readInts(Extent extent) {
    int[] values = new int[extent.length];
    for (int offset = 0; offset < values.length; offset += BUFFER_INTS) {
      ByteBuffer buffer = getBuffer(values.length - offset);
      read(buffer, extent.start + (long) offset * Integer.BYTES);
      buffer.flip().asIntBuffer().get(values, offset, buffer.limit() / Integer.BYTES);
    }
    return values;
  }

  /// Maps `size` zeros for random access, until this file closes.
  public synchronized MappedInts map(long size) {
    if (ownArena == null) {
      ownArena = new ResourceArena();
    }
    return map(size, ownArena);
  }

  /// Maps `size` zeros until `arena` closes, which may be after this file does. The operating
  /// system keeps the file's storage until then.
  public MappedInts map(long size, Arena arena) {
    long start = (end.getAndAdd((size + 1) * Integer.BYTES) / Integer.BYTES + 1) * Integer.BYTES;
    // Write the zeros first, so that a full disk causes an exception here instead of a SIGBUS
    // later.
    for (long offset = 0; offset < size; offset += BUFFER_INTS) {
      write(
          getBuffer(size - offset)
              .put(0, new byte[(int) Math.min(size - offset, BUFFER_INTS) * Integer.BYTES]),
          start + offset * Integer.BYTES);
    }
    try {
      return new MappedInts(
          channel.map(FileChannel.MapMode.READ_WRITE, start, size * Integer.BYTES, arena));
    } catch (IOException e) {
      throw TolkException.fromIoException(directory, e);
    }
  }

  private static ByteBuffer getBuffer(long intCount) {
    return BUFFERS.get().clear().limit((int) Math.min(intCount, BUFFER_INTS) * Integer.BYTES);
  }

  private void write(ByteBuffer bytes, long start) {
    try {
      while (bytes.hasRemaining()) {
        channel.write(bytes, start + bytes.position());
      }
    } catch (IOException e) {
      throw TolkException.fromIoException(directory, e);
    }
  }

  private void read(ByteBuffer bytes, long start) {
    try {
      while (bytes.hasRemaining()) {
        if (channel.read(bytes, start + bytes.position()) < 0) {
          throw new EOFException();
        }
      }
    } catch (IOException e) {
      throw TolkException.fromIoException(directory, e);
    }
  }

  @Override
  public synchronized void close() {
    try (channel) {
      if (ownArena != null) {
        ownArena.close();
        ownArena = null;
      }
    } catch (IOException e) {
      throw TolkException.fromIoException(directory, e);
    }
  }
}
