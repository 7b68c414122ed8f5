package org.tolkmt.lm.ngram;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.Serializable;
import java.util.Arrays;

/// Partitions the word ids into contiguous ranges, so that their [Block]s have similar sizes.
@SuppressWarnings("serial")
public final class WordRanges implements Serializable {
  /// Approximately the number of windows that fit in the CPU cache.
  private static final int WINDOWS_PER_BLOCK = 1 << 15;

  /** Each thread keeps a buffer for each block. */
  private static final int MAX_BLOCKS = 1024;

  private final IntArrayList firstWords = IntArrayList.of(0);
  private final int[] rangeOf;

  /// `windowCounts` estimates, by word id, the number of [Windows] whose context ends in that word.
  public WordRanges(double[] windowCounts) {
    double limit = Math.max(WINDOWS_PER_BLOCK, Arrays.stream(windowCounts).sum() / MAX_BLOCKS);
    rangeOf = new int[windowCounts.length];
    double load = 0;
    for (int word = 0; word < windowCounts.length; word++) {
      rangeOf[word] = firstWords.size() - 1;
      load += windowCounts[word] + 1;
      if (load >= limit || word + 1 == windowCounts.length) {
        firstWords.add(word + 1);
        load = 0;
      }
    }
  }

  public int size() {
    return firstWords.size() - 1;
  }

  public int getRange(int word) {
    return rangeOf[word];
  }

  /// Returns the first word id of `range`, which is the exclusive end of the previous range.
  public int getFirstWord(int range) {
    return firstWords.getInt(range);
  }
}
