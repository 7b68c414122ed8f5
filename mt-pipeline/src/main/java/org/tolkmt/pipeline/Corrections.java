package org.tolkmt.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.zip.CRC32C;
import org.apache.commons.io.function.IOSupplier;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.UsageException;
import org.tolkmt.core.corpus.PhraseHash;
import org.tolkmt.core.corpus.WhiteSpace;
import org.tolkmt.core.io.AtomicFile;
import org.tolkmt.core.io.LineFormatException;

/// The corrected sentence pairs in a model directory. Systems loaded from that directory, in any
/// process, apply them immediately, and retraining preserves them. Thread-safe.
///
/// The file is an append-only log. Its header line changes whenever the file is rewritten. Each
/// further line is a tab-separated checksum, source and target. An unterminated last line is an
/// incomplete write, and is ignored.
public final class Corrections {
  private static final String FILE = "corrections.log";
  private static final String LOCK_FILE = ".tolk-corrections-lock";
  private static final String HEADER = "# Tolk's corrections, format 1, ";
  private static final int MAX_CHARS = 5000;

  private final Path directory;
  private final Path file;

  /// A source text and its required translation. Each run of whitespace becomes one space.
  public record Pair(String source, String target) {
    public Pair {
      source = normalize(source);
      target = normalize(target);
      if (source.isEmpty()
          || target.isEmpty()
          || Math.max(source.length(), target.length()) > MAX_CHARS) {
        throw new UsageException(
            "a correction needs text on both sides, of at most " + MAX_CHARS + " characters each");
      }
    }
  }

  /// The pairs in the file from some byte offset on.
  ///
  /// @param header the header line, which identifies one rewrite of the file
  /// @param end the byte offset after the last complete line
  public record Tail(String header, List<Pair> pairs, long end) {
    public static final Tail NONE = new Tail("", List.of(), 0);
  }

  Corrections(Path directory) {
    this.directory = directory;
    file = directory.resolve(FILE);
  }

  /// Returns `text` as it is stored and compared: in NFC, with whitespace collapsed.
  public static String normalize(String text) {
    String encodable = new String(text.getBytes(UTF_8), UTF_8);
    return String.join(
        " ",
        WhiteSpace.split(
            Normalizer.normalize(encodable, Normalizer.Form.NFC), WhiteSpace::isUnicodeSpace));
  }

  /// Returns the pairs, oldest first. Only the newest pair of each source is included.
  public List<Pair> list() {
    Map<String, Pair> latest = new LinkedHashMap<>();
    for (Pair pair : readSince(Tail.NONE).pairs) {
      latest.remove(pair.source);
      latest.put(pair.source, pair);
    }
    return List.copyOf(latest.values());
  }

  /// Appends `pairs`, and syncs the file to disk.
  public void add(List<Pair> pairs) {
    runLocked(() -> {
      if (!Files.exists(file)) {
        rewrite(List.of());
      }
      try (RandomAccessFile out = new RandomAccessFile(file.toFile(), "rw")) {
        long end = out.length();
        do {
          out.seek(Math.max(0, --end));
        } while (end >= 0 && out.read() != '\n');
        out.setLength(end + 1);
        out.write(formatLines(pairs).getBytes(UTF_8));
        out.getFD().sync();
      }
      return true;
    });
  }

  /// Deletes the corrections of `source`, and returns whether there were any.
  public boolean remove(String source) {
    return runLocked(() -> {
      List<Pair> pairs = new ArrayList<>(list());
      boolean found = pairs.removeIf(pair -> pair.source.equals(normalize(source)));
      if (found) {
        rewrite(pairs);
      }
      return found;
    });
  }

  private void rewrite(List<Pair> pairs) {
    AtomicFile.write(
        file,
        out -> out.write((HEADER + UUID.randomUUID() + "\n" + formatLines(pairs)).getBytes(UTF_8)));
  }

  private static String formatLines(List<Pair> pairs) {
    return pairs.stream()
        .map(pair -> formatLine(pair.source + "\t" + pair.target) + "\n")
        .collect(Collectors.joining());
  }

  private static String formatLine(String texts) {
    CRC32C crc = new CRC32C();
    crc.update(texts.getBytes(UTF_8));
    return HexFormat.of().toHexDigits((int) crc.getValue()) + "\t" + texts;
  }

  /// Runs `change` under a file lock. File locks are per process, so threads also synchronize.
  private boolean runLocked(IOSupplier<Boolean> change) {
    synchronized (Corrections.class) {
      try (FileChannel lock =
          FileChannel.open(
              directory.resolve(LOCK_FILE), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
        lock.lock();
        return change.get();
      } catch (IOException e) {
        throw TolkException.fromIoException(file, e);
      }
    }
  }

  /// Returns a hash of the file's modification time and length, or 0 if there is no file.
  public long getVersion() {
    File ioFile = file.toFile();
    long length = ioFile.length();
    return length == 0 ? 0 : PhraseHash.extend(ioFile.lastModified(), length);
  }

  /// Returns the pairs appended after `previous`, or all pairs if the file has been rewritten.
  public Tail readSince(Tail previous) {
    if (!Files.exists(file)) {
      return Tail.NONE;
    }
    try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
      String header = String.valueOf(in.readLine());
      if (!header.startsWith(HEADER)) {
        throw new TolkException(file + ": corrupt, or written by a newer version of Tolk");
      }
      long start = header.equals(previous.header) ? previous.end : in.getFilePointer();
      in.seek(start);
      byte[] bytes = Channels.newInputStream(in.getChannel()).readAllBytes();
      int completeLength = new String(bytes, StandardCharsets.ISO_8859_1).lastIndexOf('\n') + 1;
      return new Tail(
          header,
          new String(bytes, 0, completeLength, UTF_8).lines().map(this::parse).toList(),
          start + completeLength);
    } catch (IOException e) {
      throw TolkException.fromIoException(file, e);
    }
  }

  private Pair parse(String line) {
    String[] fields = line.split("\t", -1);
    if (fields.length != 3 || !line.equals(formatLine(fields[1] + "\t" + fields[2]))) {
      throw new TolkException(
          file
              + ": the line that starts "
              + LineFormatException.quote(fields[0].substring(0, Math.min(8, fields[0].length())))
              + " is corrupt; delete it, and correct that sentence again");
    }
    return new Pair(fields[1], fields[2]);
  }
}
