package org.tolkmt.lm.estimation;

import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.Stream;
import org.tolkmt.api.CountOfCounts;
import org.tolkmt.api.work.Parts;
import org.tolkmt.lm.ngram.Block;
import org.tolkmt.lm.ngram.Block.Column;

/// The statistics over all [Block]s that smoothing needs before it can estimate any block.
@SuppressWarnings("serial")
public final class NgramStatistics implements Serializable {
  /// By word id, the number of distinct preceding words: the unigram continuation count.
  private final int[] continuationCounts;

  /// By order from 2, the counts of counts of the adjusted counts.
  private final CountOfCounts[] countOfCounts;

  private NgramStatistics(int wordCount, int order) {
    continuationCounts = new int[wordCount];
    countOfCounts =
        Stream.generate(CountOfCounts::new).limit(order + 1L).toArray(CountOfCounts[]::new);
  }

  public static NgramStatistics of(Parts<Block> blocks, int wordCount, int order) {
    NgramStatistics total = new NgramStatistics(wordCount, order);
    blocks.sweep(
        "",
        localBlocks -> {
          NgramStatistics partial = new NgramStatistics(wordCount, order);
          localBlocks.forEachRemaining(partial::add);
          return partial;
        },
        total::merge);
    return total;
  }

  private void add(Block block) {
    for (int word : block.getInts(2, Column.SUFFIX)) {
      continuationCounts[word]++;
    }
    for (int n = 2; n < countOfCounts.length; n++) {
      for (int count : block.getInts(n, Column.ADJUSTED_COUNT)) {
        countOfCounts[n].add(count);
      }
    }
  }

  private void merge(NgramStatistics other) {
    Arrays.setAll(
        continuationCounts, word -> continuationCounts[word] + other.continuationCounts[word]);
    for (int n = 2; n < countOfCounts.length; n++) {
      countOfCounts[n].addAll(other.countOfCounts[n]);
    }
  }

  public int[] continuationCounts() {
    return continuationCounts;
  }

  CountOfCounts countOfCounts(int n) {
    return countOfCounts[n];
  }
}
