package org.tolkmt.text;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.text.Corpus;
import org.tolkmt.text.BpeCodes.Merge;

/// Repeatedly merges the most frequent symbol pair, and recounts only the words that contained it.
final class BpeLearner {
  private static final int MIN_COUNT = 2;

  private final List<List<String>> words = new ArrayList<>();
  private final int[] frequencies;
  private final Map<Merge, PairCount> pairCounts = new HashMap<>();
  private final List<PairCount> changed = new ArrayList<>();

  /// An entry is stale if its count differs from its pair's. Ties go to the last pair in code point
  /// order, as in subword-nmt.
  private final Queue<Entry> queue =
      new PriorityQueue<>((a, b) ->
          a.count != b.count
              ? Long.compare(b.count, a.count)
              : Arrays.compare(b.pairCount.sortKey(), a.pairCount.sortKey()));

  private record Entry(PairCount pairCount, long count) {}

  /// The count of a pair, and the ids of the words that contain it or previously contained it.
  private static final class PairCount {
    final Merge pair;
    final IntSet words = new IntOpenHashSet(2);
    long count;

    /// The value of `count` at the last update of the queue.
    long queued;

    private int @Nullable [] sortKey;

    PairCount(Merge pair) {
      this.pair = pair;
    }

    /// Returns the code points of the left and right symbols, separated by -1.
    int[] sortKey() {
      if (sortKey == null) {
        sortKey =
            IntStream.concat(
                    IntStream.concat(pair.left().codePoints(), IntStream.of(-1)),
                    pair.right().codePoints())
                .toArray();
      }
      return sortKey;
    }
  }

  BpeLearner(Corpus corpus) {
    frequencies = corpus.counts();
    for (int word = 0; word < frequencies.length; word++) {
      words.add(BpeCodes.toSymbols(corpus.vocabulary().word(word), false));
      count(word, 1);
    }
  }

  List<Merge> learn(int size) {
    List<Merge> merges = new ArrayList<>();
    for (PairCount best = pollBestPair();
        best != null && merges.size() < size;
        best = pollBestPair()) {
      merges.add(best.pair);
      for (int word : best.words.toIntArray()) {
        count(word, -1);
        words.set(word, best.pair.applyTo(words.get(word)));
        count(word, 1);
      }
    }
    return merges;
  }

  private @Nullable PairCount pollBestPair() {
    for (PairCount pairCount : changed) {
      if (pairCount.count != pairCount.queued && pairCount.count >= MIN_COUNT) {
        queue.add(new Entry(pairCount, pairCount.count));
      }
      pairCount.queued = pairCount.count;
    }
    changed.clear();
    Entry entry = queue.poll();
    while (entry != null && entry.count != entry.pairCount.count) {
      entry = queue.poll();
    }
    return entry == null ? null : entry.pairCount;
  }

  private void count(int word, int sign) {
    List<String> symbols = words.get(word);
    for (int i = 1; i < symbols.size(); i++) {
      PairCount pairCount =
          pairCounts.computeIfAbsent(new Merge(symbols.get(i - 1), symbols.get(i)), PairCount::new);
      pairCount.count += (long) sign * frequencies[word];
      pairCount.words.add(word);
      changed.add(pairCount);
    }
  }
}
