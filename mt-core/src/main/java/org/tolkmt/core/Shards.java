package org.tolkmt.core;

import java.io.Serializable;

/// Splits a range of items into fixed-size shards for [Parallel]. The boundaries are independent of
/// the thread count, so sums that are merged in shard order are deterministic.
///
/// @param itemCount the length of the range
/// @param shardSize the length of every shard but the last
public record Shards(int itemCount, int shardSize) implements Serializable {
  public int getCount() {
    return (int) (((long) itemCount + shardSize - 1) / shardSize);
  }

  public int getStart(int shard) {
    return shard * shardSize;
  }

  public int getEnd(int shard) {
    return (int) Math.min(itemCount, (shard + 1L) * shardSize);
  }
}
