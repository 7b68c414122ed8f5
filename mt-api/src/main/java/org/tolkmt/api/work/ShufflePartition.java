package org.tolkmt.api.work;

import java.util.function.Consumer;

/// The records that were sent to one partition of a [ShuffleWriter], in unspecified order.
public interface ShufflePartition {
  /// Returns the 0-based index of this partition.
  int partition();

  /// Returns the partition count of the writer.
  int partitions();

  /// Returns all records, concatenated in one array.
  byte[] readAllBytes();

  /// Passes all records to `action`, in chunks that never split a record.
  void forEachChunk(Consumer<byte[]> action);
}
