package org.tolkmt.eval;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.List;
import org.tolkmt.core.corpus.PhraseHash;

/// The n-grams of a sentence's references, each with its clipping count: its maximum count in any
/// one reference. Thread-safe.
final class ReferenceNgrams {
  private static final int ABSENT = -1;

  private final int order;
  private final Long2IntOpenHashMap ids;
  private final int[] maxCounts;

  ReferenceNgrams(List<long[]> references, int order) {
    this.order = order;
    maxCounts = new int[order * references.stream().mapToInt(tokens -> tokens.length).sum()];
    ids = new Long2IntOpenHashMap(maxCounts.length);
    ids.defaultReturnValue(ABSENT);
    for (long[] tokens : references) {
      int[] counts = new int[maxCounts.length];
      for (int start = 0; start < tokens.length; start++) {
        long ngram = 0;
        for (int end = start; end < Math.min(tokens.length, start + order); end++) {
          ngram = PhraseHash.extend(ngram, tokens[end]);
          int existingId = ids.putIfAbsent(ngram, ids.size());
          int id = existingId == ABSENT ? ids.size() - 1 : existingId;
          maxCounts[id] = Math.max(maxCounts[id], ++counts[id]);
        }
      }
    }
  }

  /// Returns the clipped match counts of `tokens`, indexed by n-gram order minus 1.
  int[] countMatches(long[] tokens) {
    int[] matches = new int[order];
    int[] used = new int[ids.size()];
    for (int start = 0; start < tokens.length; start++) {
      long ngram = 0;
      for (int n = 0; n < order && start + n < tokens.length; n++) {
        ngram = PhraseHash.extend(ngram, tokens[start + n]);
        int id = ids.get(ngram);
        if (id == ABSENT) {
          break;
        }
        matches[n] += used[id]++ < maxCounts[id] ? 1 : 0;
      }
    }
    return matches;
  }
}
