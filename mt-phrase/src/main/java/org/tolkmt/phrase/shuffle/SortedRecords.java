package org.tolkmt.phrase.shuffle;

import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;
import it.unimi.dsi.fastutil.longs.LongArrays;
import org.tolkmt.api.work.ShufflePartition;
import org.tolkmt.core.store.ByteReader;

/// The records of one shuffle partition, sorted by key and then by subkey. The order of records
/// with equal key and subkey is unspecified, so reducers must not depend on it. Not thread-safe.
public final class SortedRecords {
  private final ByteReader reader;
  private final long[] keys;
  private final long[] subkeys;
  private final int[] payloadOffsets;

  /// Uses a bucket sort: keys are hashes, so few records share a bucket.
  public SortedRecords(ShufflePartition partition) {
    byte[] bytes = partition.readAllBytes();
    int sharedKeyBits = Integer.numberOfTrailingZeros(partition.partitions());
    reader = new ByteReader(bytes);
    int bucketBits = Integer.SIZE - Integer.numberOfLeadingZeros(bytes.length / 32 | 1);
    int[] starts = new int[(1 << bucketBits) + 1];
    while (reader.hasRemaining()) {
      starts[getBucket(reader.getLong(), sharedKeyBits, bucketBits)]++;
      reader.getLong();
      skipPayload();
    }
    for (int bucket = 1; bucket < starts.length; bucket++) {
      starts[bucket] += starts[bucket - 1];
    }
    int size = starts[starts.length - 1];
    keys = new long[size];
    subkeys = new long[size];
    payloadOffsets = new int[size];
    for (reader.seek(0); reader.hasRemaining(); ) {
      long key = reader.getLong();
      int record = --starts[getBucket(key, sharedKeyBits, bucketBits)];
      keys[record] = key;
      subkeys[record] = reader.getLong();
      payloadOffsets[record] = skipPayload();
    }
    IntComparator order = this::compare;
    it.unimi.dsi.fastutil.Swapper swapper = this::swap;
    for (int bucket = 0; bucket + 1 < starts.length; bucket++) {
      if (starts[bucket + 1] - starts[bucket] > 1) {
        it.unimi.dsi.fastutil.Arrays.quickSort(starts[bucket], starts[bucket + 1], order, swapper);
      }
    }
  }

  private static int getBucket(long key, int sharedKeyBits, int bucketBits) {
    return (int) ((key << sharedKeyBits) >>> (Long.SIZE - bucketBits));
  }

  private int skipPayload() {
    int length = reader.getVarInt();
    int start = reader.position();
    reader.seek(start + length);
    return start;
  }

  private int compare(int a, int b) {
    return keys[a] != keys[b]
        ? Long.compareUnsigned(keys[a], keys[b])
        : Long.compare(subkeys[a], subkeys[b]);
  }

  private void swap(int a, int b) {
    LongArrays.swap(keys, a, b);
    LongArrays.swap(subkeys, a, b);
    IntArrays.swap(payloadOffsets, a, b);
  }

  public int size() {
    return keys.length;
  }

  public long key(int record) {
    return keys[record];
  }

  public long subkey(int record) {
    return subkeys[record];
  }

  /// Returns a reader positioned at the payload of `record`, valid until the next call.
  public ByteReader payload(int record) {
    return reader.seek(payloadOffsets[record]);
  }

  /// Returns the index of the first record after `record` with a different key, or the size.
  public int findKeyEnd(int record) {
    int end = record + 1;
    while (end < keys.length && keys[end] == keys[record]) {
      end++;
    }
    return end;
  }

  /// Returns the number of distinct subkeys in `[first, end)`, a range with one key.
  public int countSubkeys(int first, int end) {
    int count = 1;
    for (int record = first + 1; record < end; record++) {
      count += subkeys[record] == subkeys[record - 1] ? 0 : 1;
    }
    return count;
  }

  /// Returns the index of the first record after `record` with a different key or subkey, or the
  /// size.
  public int findSubkeyEnd(int record) {
    int end = record + 1;
    while (end < keys.length && compare(record, end) == 0) {
      end++;
    }
    return end;
  }
}
