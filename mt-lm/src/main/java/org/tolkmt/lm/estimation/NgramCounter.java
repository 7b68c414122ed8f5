package org.tolkmt.lm.estimation;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.Context;
import org.tolkmt.api.work.Parts;
import org.tolkmt.api.work.ShufflePartition;
import org.tolkmt.api.work.ShuffleWriter;
import org.tolkmt.core.Workers;
import org.tolkmt.core.store.BufferedShuffleWriter;
import org.tolkmt.core.store.ByteReader;
import org.tolkmt.core.store.ByteWriter;
import org.tolkmt.core.store.SpillFile;
import org.tolkmt.lm.ngram.Block;
import org.tolkmt.lm.ngram.Block.Column;
import org.tolkmt.lm.ngram.BlockSorter;
import org.tolkmt.lm.ngram.ByteStrings;
import org.tolkmt.lm.ngram.Windows;
import org.tolkmt.lm.ngram.WordIds;
import org.tolkmt.lm.ngram.WordRanges;

/// Counts the n-grams of a corpus into [Block]s: shuffles its [Windows] by word range, then sorts
/// each partition.
@SuppressWarnings("serial")
public final class NgramCounter implements Serializable {
  private final int order;
  private final boolean continuations;
  private final boolean keepRawCounts;
  private final WordRanges ranges;

  /// The storage for blocks created in this process; null after deserialization.
  private final transient @Nullable SpillFile spill;

  /// Creates a counter for n-grams up to `order`.
  ///
  /// @param continuations whether the adjusted counts of the lower orders are Kneser-Ney
  ///   continuation counts
  /// @param keepRawCounts whether the blocks also store the raw counts, which pruning needs
  public NgramCounter(
      ShardedCorpus text,
      int order,
      boolean continuations,
      boolean keepRawCounts,
      SpillFile spill) {
    this.order = order;
    this.continuations = continuations;
    this.keepRawCounts = keepRawCounts;
    this.spill = spill;
    double[] occurrences = Arrays.stream(text.counts()).asDoubleStream().toArray();
    occurrences[WordIds.START] = occurrences[WordIds.END];
    ranges = new WordRanges(occurrences);
  }

  /// Returns the blocks, or none if the order is 1. The shuffle spills to `spillDirectory`.
  public Parts<Block> count(ShardedCorpus text, Path spillDirectory, Context context) {
    if (order == 1) {
      return Workers.of(0, List.<Block>of()::get, context.withoutCluster());
    }
    try (Parts<int[]> shards =
            Workers.of(text.shards().size(), shard -> text.shards().get(shard).get(), context);
        Parts<ShufflePartition> windows =
            shards
                .shuffle(
                    "Finding n-grams",
                    new Parts.Layout(1, ranges.size(), spillDirectory),
                    this::distributeShards,
                    done -> {})
                .get(0)) {
      return windows.map(
          "Counting n-grams",
          partition -> buildBlock(countWindows(partition), partition.partition()));
    }
  }

  private boolean distributeShards(Iterator<int[]> shards, List<ShuffleWriter> writers) {
    BufferedShuffleWriter writer = new BufferedShuffleWriter(writers.get(0));
    shards.forEachRemaining(ids -> distributeWindows(ids, writer));
    writer.flush();
    return true;
  }

  /// Serializes each sentence once, in reverse, so that each of its windows is a range of those
  /// bytes.
  private void distributeWindows(int[] ids, BufferedShuffleWriter writer) {
    ByteWriter packed = new ByteWriter();
    IntArrayList starts = new IntArrayList();
    for (int end = ids.length - 1, index = end; end >= 0; end = index) {
      starts.clear();
      starts.add(0);
      starts.add(packed.clear().putVarLong(Windows.NONE).size());
      for (; index >= 0 && (index == end || ids[index] != WordIds.END); index--) {
        Windows.put(ids[index], packed);
        starts.add(packed.size());
      }
      Windows.put(WordIds.START, packed);
      starts.add(packed.size());
      for (int k = 0; k <= end - index; k++) {
        int start = starts.getInt(k);
        int length = starts.getInt(Math.min(k + order, starts.size() - 1)) - start;
        int lastOfContext = k == end - index ? WordIds.START : ids[end - k];
        writer
            .getBuffer(ranges.getRange(lastOfContext))
            .putVarLong(length)
            .putBytes(packed.array(), start, length);
      }
    }
  }

  /// Returns the distinct windows of `partition`, each with its count as its value.
  private Windows countWindows(ShufflePartition partition) {
    ByteStrings seen = new ByteStrings();
    IntArrayList counts = new IntArrayList();
    partition.forEachChunk(bytes -> {
      for (ByteReader reader = new ByteReader(bytes); reader.hasRemaining(); ) {
        int length = reader.getVarInt();
        int window = seen.intern(bytes, reader.position(), reader.position() + length);
        reader.seek(reader.position() + length);
        if (window == counts.size()) {
          counts.add(1);
        } else {
          counts.elements()[window]++;
        }
      }
    });
    Windows windows = new Windows(order, ranges, partition.partition(), 0);
    windows.reserve(seen.size());
    for (int window = 0; window < seen.size(); window++) {
      windows.add(seen.get(window), counts.getInt(window));
    }
    return windows;
  }

  private Block buildBlock(Windows windows, int range) {
    Block block = new Block(spill, ranges.getFirstWord(range), order);
    BlockSorter sorter = new BlockSorter(windows, block);
    int[] lowerOrderCounts = {};
    for (int n = 2; n <= order; n++) {
      int[] suffixes = sorter.addLevel();
      if (n > 2) {
        block.put(
            n - 1,
            Column.ADJUSTED_COUNT,
            continuations
                ? computeContinuationCounts(lowerOrderCounts, suffixes)
                : lowerOrderCounts);
      }
      lowerOrderCounts = computeRawCounts(windows, sorter, block, n);
    }
    block.put(order, Column.ADJUSTED_COUNT, lowerOrderCounts);
    return block;
  }

  private int[] computeRawCounts(Windows windows, BlockSorter sorter, Block block, int n) {
    int[] ngrams = new int[block.ngramCount(n)];
    int[] contexts = new int[block.contextCount(n)];
    sorter.forEachWindow((window, context, ngram) -> {
      contexts[context] += windows.value(window);
      if (ngram >= 0) {
        ngrams[ngram] += windows.value(window);
      }
    });
    if (keepRawCounts) {
      block.put(n, Column.COUNT, ngrams);
      block.put(n, Column.CONTEXT_COUNT, contexts);
    }
    return ngrams;
  }

  /// An n-gram that starts a sentence has no predecessor, and keeps its raw count.
  private static int[] computeContinuationCounts(int[] rawCounts, int[] higherOrderSuffixes) {
    int[] counts = new int[rawCounts.length];
    for (int suffix : higherOrderSuffixes) {
      counts[suffix]++;
    }
    for (int ngram = 0; ngram < counts.length; ngram++) {
      counts[ngram] = counts[ngram] > 0 ? counts[ngram] : rawCounts[ngram];
    }
    return counts;
  }
}
