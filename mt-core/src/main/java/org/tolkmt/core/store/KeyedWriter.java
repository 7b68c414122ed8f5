package org.tolkmt.core.store;

import java.util.ArrayList;
import java.util.List;

/// Writes the two sections of [KeyedRecords]. The directory is spilled until all records are
/// written.
final class KeyedWriter {
  private static final int CHUNK_BYTES = 1 << 16;

  private final SectionWriter out;
  private final int bucketBits;
  private final SpillFile spill;
  private final List<SpillFile.Extent> spilledChunks = new ArrayList<>();
  private final ByteWriter chunk = new ByteWriter();
  private long writtenBytes;

  /// The current bucket, and its partial directory entry.
  private long bucket;

  private long entry;

  KeyedWriter(SectionWriter out, int bucketBits, SpillFile spill) {
    this.out = out;
    this.bucketBits = bucketBits;
    this.spill = spill;
  }

  void append(KeyedRecords.Batch batch) {
    for (int i = 0; i < batch.keys.size(); i++) {
      long key = batch.keys.getLong(i);
      advanceTo(key >>> (Long.SIZE - bucketBits), writtenBytes + batch.starts.getInt(i));
      entry |= KeyedRecords.computeFilterBits(key);
    }
    out.putBytes(batch.bytes.array(), 0, batch.bytes.size());
    writtenBytes += batch.bytes.size();
  }

  private void advanceTo(long targetBucket, long start) {
    for (; bucket < targetBucket; bucket++) {
      chunk.putLong(entry);
      entry = start;
      if (chunk.size() >= CHUNK_BYTES) {
        spilledChunks.add(spill.append(chunk.array(), chunk.size()));
        chunk.clear();
      }
    }
  }

  /// Writes the directory, with a sentinel entry for the end of the last bucket.
  void finish() {
    advanceTo((1L << bucketBits) + 1, writtenBytes);
    out.endSection();
    spilledChunks.forEach(extent -> out.putBytes(spill.readBytes(extent), 0, extent.length()));
    out.putBytes(chunk.array(), 0, chunk.size()).endSection();
  }
}
