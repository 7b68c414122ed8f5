package org.tolkmt.decoder.collection;

import java.util.Arrays;

/// A bucket priority queue of small non-negative integers, with amortised constant-time operations.
/// Priorities are quantised by their distance below `maxPriority`. Each bucket is a LIFO linked
/// list, and bucket 0 is polled first.
public final class BucketQueue {
  public static final int EMPTY = -1;

  /// The last bucket also holds all lower priorities.
  private static final int BUCKET_COUNT = 512;

  private final float inverseBucketWidth;
  private final int[] heads = new int[BUCKET_COUNT];
  private int[] next = new int[1024];
  private float maxPriority;
  private int currentBucket;

  public BucketQueue(float bucketWidth) {
    inverseBucketWidth = bucketWidth > 0 ? 1 / bucketWidth : 1;
  }

  /// Empties the queue. Later priorities should be at most `maxPriority`.
  public void clear(float maxPriority) {
    this.maxPriority = maxPriority;
    currentBucket = 0;
    Arrays.fill(heads, EMPTY);
  }

  /// Adds `item`. If `priority` is above the current bucket's range, it goes into the current
  /// bucket.
  public void add(int item, float priority) {
    int bucket = Math.max(currentBucket, getBucketIndex(priority));
    if (item >= next.length) {
      next = Arrays.copyOf(next, 2 * item);
    }
    next[item] = heads[bucket];
    heads[bucket] = item;
  }

  /// Returns whether an item added with `priority` would be the next one polled.
  public boolean wouldPollNext(float priority) {
    return getBucketIndex(priority) <= currentBucket;
  }

  /// Removes and returns an item of the best non-empty bucket, or returns [#EMPTY].
  public int poll() {
    for (; currentBucket < BUCKET_COUNT; currentBucket++) {
      int item = heads[currentBucket];
      if (item != EMPTY) {
        heads[currentBucket] = next[item];
        return item;
      }
    }
    return EMPTY;
  }

  private int getBucketIndex(float priority) {
    return Math.min(BUCKET_COUNT - 1, (int) ((maxPriority - priority) * inverseBucketWidth));
  }
}
