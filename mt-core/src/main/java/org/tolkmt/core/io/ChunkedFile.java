package org.tolkmt.core.io;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.apache.commons.io.output.UnsynchronizedByteArrayOutputStream;
import org.tolkmt.api.Context;
import org.tolkmt.api.Progress;
import org.tolkmt.api.TolkException;
import org.tolkmt.core.Parallel;
import org.tolkmt.core.store.ByteWriter;

/// Writes a large text file in parallel. Chunks are compressed independently, since all four
/// [Compression] formats allow concatenated streams.
public final class ChunkedFile {
  private static final int BUFFER_BYTES = 1 << 16;

  private ChunkedFile() {}

  /// The text of one chunk, which is compressed incrementally.
  public static final class Chunk {
    private final ByteWriter text = new ByteWriter();
    private final OutputStream out;

    private Chunk(OutputStream out) {
      this.out = out;
    }

    /// Returns the buffer to which the caller appends the current line.
    public ByteWriter getBuffer() {
      return text;
    }

    public void endLine() {
      if (text.putByte('\n').size() >= BUFFER_BYTES) {
        flush();
      }
    }

    private void flush() {
      try {
        out.write(text.array(), 0, text.size());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      text.clear();
    }
  }

  /// Atomically writes `chunkCount` chunks in order. `chunkCount` must be positive.
  public static void write(
      Path file, int chunkCount, Context context, ObjIntConsumer<Chunk> content) {
    try (Progress.Task task =
        context.progress().start("Writing " + file.getFileName(), chunkCount)) {
      AtomicFile.writeVerbatim(
          file,
          out ->
              Parallel.stream(
                  context.threads(),
                  4,
                  IntStream.range(0, chunkCount).iterator(),
                  chunk -> compressChunk(file, chunk, content),
                  bytes -> {
                    try {
                      bytes.writeTo(out);
                    } catch (IOException e) {
                      throw TolkException.fromIoException(file, e);
                    }
                    task.advance(1);
                  }));
    }
  }

  private static UnsynchronizedByteArrayOutputStream compressChunk(
      Path file, int index, ObjIntConsumer<Chunk> content) {
    // Unlike the JDK's, this stream does not copy its bytes as it grows.
    UnsynchronizedByteArrayOutputStream bytes = UnsynchronizedByteArrayOutputStream.builder().get();
    try (OutputStream out = Compression.of(file).compress(bytes)) {
      Chunk chunk = new Chunk(out);
      content.accept(chunk, index);
      chunk.flush();
    } catch (IOException e) {
      throw TolkException.fromIoException(file, e);
    }
    return bytes;
  }
}
