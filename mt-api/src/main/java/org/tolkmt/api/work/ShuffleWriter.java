package org.tolkmt.api.work;

/// The partitioned output of a shuffle. Thread-safe.
public interface ShuffleWriter {
  /// Returns the number of partitions.
  int getPartitionCount();

  /// Appends the first `length` bytes of `records`, which must be complete records, to the 0-based
  /// `partition`.
  void send(int partition, byte[] records, int length);
}
