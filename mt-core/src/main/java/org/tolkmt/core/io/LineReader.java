package org.tolkmt.core.io;

import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.TolkException;

/// Reads lines terminated by LF or CRLF. No other character ends a line, so line numbers agree with
/// those of Unix tools. A byte order mark overrides the given encoding. Every failure is a
/// [TolkException] that names the file.
public final class LineReader implements Iterator<String>, AutoCloseable {
  /// The maximum line length, in characters.
  public static final int MAX_LINE_LENGTH = 1_000_000;

  private static final int BUFFER_SIZE = 1 << 16;
  private static final int MIN_BOM_BYTE = 0xef;

  private final String name;
  private final InputStream in;
  private final CharsetDecoder decoder;
  private final ByteBuffer bytes = ByteBuffer.allocate(BUFFER_SIZE).flip();
  private final CharBuffer chars = CharBuffer.allocate(BUFFER_SIZE).flip();
  private final StringBuilder line = new StringBuilder();
  private @Nullable String nextLine;
  private boolean endOfBytes;
  private long linesRead;
  private boolean started;

  private LineReader(InputStream in, String name, Charset encoding) {
    this.in = in;
    this.name = name;
    this.decoder = encoding.newDecoder();
  }

  /// Opens `file`, and decompresses it according to its extension.
  public static LineReader open(Path file, Charset encoding) {
    try {
      // Unlike a channel's stream, a FileInputStream also works on named pipes.
      InputStream raw =
          AtomicFile.isDevice(file)
              ? new FileInputStream(file.toFile())
              : Files.newInputStream(file);
      try {
        return open(Compression.of(file).decompress(raw), file.toString(), encoding);
      } catch (IOException | RuntimeException e) {
        raw.close();
        throw e;
      }
    } catch (IOException e) {
      throw TolkException.fromIoException(file, e);
    }
  }

  /// Reads `stream`. Error messages identify it by `name`.
  public static LineReader open(InputStream stream, String name, Charset encoding) {
    try {
      InputStream in = new BufferedInputStream(stream, 1);
      in.mark(1);
      int first = in.read();
      in.reset();
      // BOM detection blocks for three bytes, which would stall a pipe with a short first line.
      if (first < MIN_BOM_BYTE) {
        return new LineReader(in, name, encoding);
      }
      BOMInputStream bomStream =
          BOMInputStream.builder()
              .setInputStream(in)
              .setByteOrderMarks(
                  ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
              .get();
      return new LineReader(
          bomStream,
          name,
          bomStream.hasBOM() ? Charset.forName(bomStream.getBOMCharsetName()) : encoding);
    } catch (IOException e) {
      throw TolkException.fromIoException(name, e);
    }
  }

  /// Returns whether all buffered input has been consumed, so that the next read may block.
  public boolean isDrained() {
    return nextLine == null && !chars.hasRemaining() && !bytes.hasRemaining();
  }

  /// Returns whether a whole line is buffered, or the source has more bytes ready.
  public boolean isLineAvailable() {
    try {
      return nextLine != null || chars.chars().anyMatch(c -> c == '\n') || in.available() > 0;
    } catch (IOException e) {
      throw TolkException.fromIoException(name, e);
    }
  }

  /// Returns all lines of `file`.
  public static List<String> readAll(Path file, Charset encoding) {
    try (LineReader reader = open(file, encoding)) {
      return reader.toList();
    }
  }

  /// Returns the remaining lines.
  public List<String> toList() {
    List<String> lines = new ArrayList<>();
    forEachRemaining(lines::add);
    return lines;
  }

  /// Returns the name of the input in error messages.
  public String getName() {
    return name;
  }

  /// Returns the 1-based number of the line last returned.
  public long getLineNumber() {
    return linesRead - (nextLine == null ? 0 : 1);
  }

  @Override
  public boolean hasNext() {
    if (nextLine == null) {
      nextLine = readLine();
    }
    return nextLine != null;
  }

  @Override
  public String next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    String next = requireNonNull(nextLine);
    nextLine = null;
    return next;
  }

  private @Nullable String readLine() {
    line.setLength(0);
    while (chars.hasRemaining() || decodeMore()) {
      char[] text = chars.array();
      int start = chars.position();
      int end = start;
      while (end < chars.limit() && text[end] != '\n') {
        end++;
      }
      line.append(text, start, end - start);
      if (line.length() > MAX_LINE_LENGTH) {
        throw createError(
            "longer than the limit of 1,000,000 characters; put each sentence on a line");
      }
      if (end < chars.limit()) {
        chars.position(end + 1);
        return finishLine();
      }
      chars.position(end);
    }
    return line.isEmpty() ? null : finishLine();
  }

  private String finishLine() {
    linesRead++;
    int length = line.length();
    return line.substring(0, length > 0 && line.charAt(length - 1) == '\r' ? length - 1 : length);
  }

  /// Returns the valid text before a malformed byte first, so that the error has the correct line
  /// number.
  private boolean decodeMore() {
    chars.clear();
    while (true) {
      CoderResult result = decoder.decode(bytes, chars, endOfBytes);
      if (chars.position() == 0 && result.isError()) {
        throw createError(
            "not " + decoder.charset() + " text; name the encoding, as in --encoding ISO-8859-1");
      }
      if (chars.position() > 0 || endOfBytes) {
        return chars.flip().hasRemaining();
      }
      readBytes();
    }
  }

  private void readBytes() {
    try {
      bytes.compact();
      int count = in.read(bytes.array(), bytes.position(), bytes.remaining());
      endOfBytes = count < 0;
      bytes.position(bytes.position() + Math.max(count, 0)).flip();
      Optional<String> model =
          started ? Optional.empty() : ModelFileDetector.describeBinaryModel(bytes);
      if (model.isPresent()) {
        throw new TolkException(name + ": " + model.get());
      }
      started = true;
    } catch (IOException e) {
      throw TolkException.fromIoException(name, e);
    }
  }

  private TolkException createError(String message) {
    return new LineFormatException(message).withLocation(name, linesRead + 1);
  }

  @Override
  public void close() {
    try {
      in.close();
    } catch (IOException e) {
      throw TolkException.fromIoException(name, e);
    }
  }
}
