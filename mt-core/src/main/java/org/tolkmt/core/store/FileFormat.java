package org.tolkmt.core.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.zip.CRC32C;
import org.tolkmt.api.TolkException;

/// A binary file kind, and the format version that this code writes.
///
/// All kinds share a little-endian container: a header, data sections aligned to 64 bytes, and the
/// CRC-32C of each 16 KiB block of data. The header holds the magic number, the kind, the version,
/// the section count, the section end offsets and its own CRC-32C.
///
/// @param kind at most 24 ASCII characters; also used in error messages
/// @param version incremented whenever the meaning of the sections changes
public record FileFormat(String kind, int version) {
  static final int HEADER_BYTES = 256;
  static final int BLOCK_SHIFT = 14;
  static final int BLOCK_BYTES = 1 << BLOCK_SHIFT;

  /// The first byte is invalid UTF-8, so that text readers reject the file.
  private static final long MAGIC = 0x0a1a0d4b4c4f5489L;

  private static final String REMEDY =
      "; restore or regenerate it (in a translation model, first delete its stage directory)";
  private static final int KIND_BYTES = 24;
  private static final int CHECKSUM_OFFSET = HEADER_BYTES - Integer.BYTES;

  /// Creates `file`, which must not exist.
  public SectionWriter create(Path file) {
    return new SectionWriter(this, file);
  }

  /// Maps `file` until `arena` closes.
  ///
  /// @throws TolkException if the file has another kind or version, or is corrupt
  public SectionFile open(Path file, Arena arena) {
    try (FileChannel channel = FileChannel.open(file)) {
      if (channel.size() < HEADER_BYTES) {
        throw createCorruptionError(file);
      }
      MemorySegment mapping = channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size(), arena);
      ByteBuffer header = mapping.asSlice(0, HEADER_BYTES).asByteBuffer();
      long[] ends = readHeader(header.order(ByteOrder.LITTLE_ENDIAN), file, mapping.byteSize());
      ChecksummedSegment memory =
          new ChecksummedSegment(file, mapping.asSlice(HEADER_BYTES), ends[ends.length - 1], arena);
      List<Section> sections = new ArrayList<>();
      long start = 0;
      for (long end : ends) {
        sections.add(new Section(memory, start, end - start));
        start = alignSectionStart(end);
      }
      return new SectionFile(file, sections);
    } catch (NoSuchFileException e) {
      throw new TolkException(file + ": the file is missing" + REMEDY, e);
    } catch (IOException e) {
      throw TolkException.fromIoException(file, e);
    }
  }

  /// Returns the kind of `file` if it has this container format. Does not read a pipe, and returns
  /// empty for it.
  public static Optional<String> detectKind(Path file) {
    if (!Files.isRegularFile(file)) {
      return Optional.empty();
    }
    try (InputStream in = Files.newInputStream(file)) {
      return detectKind(ByteBuffer.wrap(in.readNBytes(HEADER_BYTES)));
    } catch (IOException e) {
      throw TolkException.fromIoException(file, e);
    }
  }

  /// Returns the kind of a file whose first bytes are `start`, if it has this container format.
  public static Optional<String> detectKind(ByteBuffer start) {
    if (start.limit() < Long.BYTES + KIND_BYTES
        || start.duplicate().order(ByteOrder.LITTLE_ENDIAN).getLong(0) != MAGIC) {
      return Optional.empty();
    }
    return Optional.of(UTF_8.decode(start.slice(Long.BYTES, KIND_BYTES)).toString().trim());
  }

  static long alignSectionStart(long end) {
    return (end + 63) & -64L;
  }

  ByteBuffer createHeader(long[] sectionEnds) {
    ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    header.putLong(MAGIC).put(Arrays.copyOf(kind.getBytes(UTF_8), KIND_BYTES));
    header.putInt(version).putInt(sectionEnds.length).asLongBuffer().put(sectionEnds);
    return header
        .putInt(CHECKSUM_OFFSET, computeChecksum(header.slice(0, CHECKSUM_OFFSET)))
        .clear();
  }

  private long[] readHeader(ByteBuffer header, Path file, long fileBytes) {
    String actualKind =
        detectKind(header)
            .orElseThrow(() -> new TolkException(file + ": not a Tolk " + kind + " file"));
    if (header.getInt(CHECKSUM_OFFSET) != computeChecksum(header.slice(0, CHECKSUM_OFFSET))) {
      throw createCorruptionError(file);
    }
    if (!actualKind.equals(kind)) {
      throw new TolkException(
          file + ": a " + actualKind + " file, where a " + kind + " file is expected");
    }
    int actualVersion = header.position(Long.BYTES + KIND_BYTES).getInt();
    if (actualVersion != version) {
      throw new TolkException(
          file
              + ": format version "
              + actualVersion
              + ", but this Tolk reads version "
              + version
              + "; upgrade Tolk");
    }
    int sections = header.getInt();
    if (sections < 1 || sections > (CHECKSUM_OFFSET - header.position()) / Long.BYTES) {
      throw createCorruptionError(file);
    }
    long[] ends = new long[sections];
    header.asLongBuffer().get(ends);
    for (int i = 0; i < sections; i++) {
      if (ends[i] < (i == 0 ? 0 : alignSectionStart(ends[i - 1])) || ends[i] > fileBytes) {
        throw createCorruptionError(file);
      }
    }
    return ends;
  }

  static int computeChecksum(ByteBuffer bytes) {
    CRC32C crc = new CRC32C();
    crc.update(bytes);
    return (int) crc.getValue();
  }

  static TolkException createCorruptionError(Path file) {
    return new TolkException(file + ": the file is corrupt or truncated" + REMEDY);
  }
}
