package org.tolkmt.phrase.shuffle;

import org.tolkmt.api.work.ShuffleWriter;
import org.tolkmt.core.store.BufferedShuffleWriter;
import org.tolkmt.core.store.ByteWriter;

/// Writes one thread's records to a shuffle, partitioned by key, for [SortedRecords] to group.
///
/// A record is a key, a subkey and a payload. The top bits of the key select the partition, so keys
/// should be uniformly distributed, and partitions are in unsigned key order.
public final class HashPartitionWriter {
  private static final int RECORDS_PER_PARTITION = 1 << 16;
  private static final int MAX_PARTITION_BITS = 12;

  private final BufferedShuffleWriter out;
  private final int shift;
  private long recordCount;

  /// The partition count of `writer` must come from [#computePartitionCount].
  public HashPartitionWriter(ShuffleWriter writer) {
    out = new BufferedShuffleWriter(writer);
    shift = Long.SIZE - Integer.numberOfTrailingZeros(writer.getPartitionCount());
  }

  /// Returns a power of two. `expectedRecords` affects only speed and memory use.
  public static int computePartitionCount(long expectedRecords) {
    int bits = Long.SIZE - Long.numberOfLeadingZeros(expectedRecords / RECORDS_PER_PARTITION | 1);
    return 1 << Math.min(bits, MAX_PARTITION_BITS);
  }

  public void write(long key, long subkey, ByteWriter payload) {
    out.getBuffer((int) (key >>> shift))
        .putLong(key)
        .putLong(subkey)
        .putVarLong(payload.size())
        .putAll(payload);
    recordCount++;
  }

  /// Flushes the buffers, and returns the total number of records written.
  public long finish() {
    out.flush();
    return recordCount;
  }
}
