package org.tolkmt.core.store;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// A memory-mapped hash table from 64-bit hashes to byte arrays, written in one pass in key order.
///
/// It has two sections: the records, and a directory of bucket offsets. A key's high bits select
/// its bucket. A record holds the key's low 32 bits as a fingerprint, a length and the bytes, so
/// the false-positive rate is about one in a billion lookups. The high bits of each directory entry
/// are a Bloom filter of the bucket's keys, which rejects most absent keys without reading a
/// record.
public final class KeyedRecords {
  public static final int SECTION_COUNT = 2;

  private static final int RECORDS = 0;
  private static final int DIRECTORY = 1;

  private static final int RECORDS_PER_BUCKET = 6;
  private static final int BUCKETS_PER_PART = 1 << 12;

  private static final int OFFSET_BITS = 40;
  private static final long OFFSET_MASK = (1L << OFFSET_BITS) - 1;

  private final Section records;
  private final Section directory;
  private final int shift;

  /// Reads the table whose sections start at `firstIndex`.
  public KeyedRecords(SectionFile file, int firstIndex) {
    records = file.getSection(firstIndex + RECORDS);
    directory = file.getSection(firstIndex + DIRECTORY);
    shift = Long.SIZE - Long.numberOfTrailingZeros(directory.getByteSize() / Long.BYTES - 1);
  }

  /// Returns a reader of the value of `key`, or null if it is absent.
  public @Nullable ByteReader find(long key) {
    ByteReader bounds = readDirectoryEntries(key >>> shift, 2);
    long start = bounds.getLong();
    if ((computeFilterBits(key) & ~start) != 0) {
      return null;
    }
    for (Cursor record = new Cursor(start, bounds.getLong()); record.next(); ) {
      if (record.fingerprint == (int) key) {
        return new ByteReader(record.value());
      }
    }
    return null;
  }

  /// Reads by copying, so that a large table does not become resident in memory.
  private ByteReader readDirectoryEntries(long bucket, int entryCount) {
    return new ByteReader(directory.getBytes(bucket * Long.BYTES, entryCount * Long.BYTES));
  }

  static long computeFilterBits(long key) {
    int width = Long.SIZE - OFFSET_BITS;
    return (1L << ((char) key % width) | 1L << ((char) (key >>> 16) % width)) << OFFSET_BITS;
  }

  /// Returns an upper bound on the record count.
  public long getCapacity() {
    return getBucketCount() * RECORDS_PER_BUCKET;
  }

  /// Returns the number of parts into which [#forEach] divides the records.
  public int getPartCount() {
    return (int) Math.max(1, getBucketCount() / BUCKETS_PER_PART);
  }

  public void forEach(int part, Consumer<byte[]> action) {
    long size = getBucketCount() / getPartCount();
    Cursor record =
        new Cursor(
            readDirectoryEntries(part * size, 1).getLong(),
            readDirectoryEntries((part + 1) * size, 1).getLong());
    while (record.next()) {
      action.accept(record.value());
    }
  }

  private long getBucketCount() {
    return 1L << (Long.SIZE - shift);
  }

  /// Iterates over the records between two directory entries.
  private final class Cursor {
    private static final int MAX_HEADER_BYTES = 9;
    private static final int WINDOW_BYTES = 256;

    private final long end;
    private long position;
    private int length;
    private byte[] window = {};
    private long windowStart;
    int fingerprint;

    Cursor(long firstEntry, long endEntry) {
      position = firstEntry & OFFSET_MASK;
      end = endEntry & OFFSET_MASK;
    }

    boolean next() {
      position += length;
      if (position == end) {
        return false;
      }
      if (!isInWindow(Math.min(MAX_HEADER_BYTES, end - position))) {
        windowStart = position;
        window = records.getBytes(position, (int) Math.min(WINDOW_BYTES, end - position));
      }
      ByteReader header = new ByteReader(window).seek((int) (position - windowStart));
      fingerprint = header.getInt();
      length = header.getVarInt();
      position = windowStart + header.position();
      return true;
    }

    private boolean isInWindow(long bytes) {
      return position + bytes <= windowStart + window.length;
    }

    byte[] value() {
      int from = (int) (position - windowStart);
      return isInWindow(length)
          ? Arrays.copyOfRange(window, from, from + length)
          : records.getBytes(position, length);
    }
  }

  /// Records in unsigned key order. Threads can fill separate batches concurrently.
  @SuppressWarnings("serial")
  public static final class Batch implements Serializable {
    final ByteWriter bytes = new ByteWriter();
    final LongArrayList keys = new LongArrayList();
    final IntArrayList starts = new IntArrayList();

    public void add(long key, ByteWriter value) {
      keys.add(key);
      starts.add(bytes.size());
      bytes.putInt((int) key).putVarLong(value.size()).putAll(value);
    }
  }

  /// Writes the table's two sections.
  ///
  /// @param maxRecordCount an upper bound on the record count
  /// @param spillDirectory the directory for a temporary file
  /// @param batches passes the batches, in key order, to the consumer that it receives
  public static void write(
      SectionWriter out,
      long maxRecordCount,
      Path spillDirectory,
      Consumer<Consumer<Batch>> batches) {
    int bits = Long.SIZE - Long.numberOfLeadingZeros(maxRecordCount / RECORDS_PER_BUCKET | 1);
    try (SpillFile spill = new SpillFile(spillDirectory)) {
      KeyedWriter writer = new KeyedWriter(out, bits, spill);
      batches.accept(writer::append);
      writer.finish();
    }
  }
}
