package org.tolkmt.decoder.options;

import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;
import org.tolkmt.core.corpus.PhraseHash;

/// A fixed-size, set-associative, lock-free cache of the rankings that are most expensive to
/// compute. Those are also the most reused, since frequent phrases have thousands of translations.
public final class PairCache {
  private static final int SLOT_COUNT = 1 << 14;
  private static final int ASSOCIATIVITY = 4;

  /// Rankings of fewer candidates are as fast to recompute as to cache.
  private static final int MIN_COST = 8;

  private final AtomicReferenceArray<@Nullable Entry> entries =
      new AtomicReferenceArray<>(SLOT_COUNT);

  /// The high 32 bits of each entry's key, so that a miss reads no entry. Unsynchronised, and so
  /// only a hint.
  private final int[] tags = new int[SLOT_COUNT];

  private record Entry(long key, Ranking ranking, int cost) {}

  /// Returns the ranking for `key`, a [PhraseHash], or null.
  @Nullable Ranking get(long key) {
    for (int slot = getFirstSlot(key); slot < getFirstSlot(key) + ASSOCIATIVITY; slot++) {
      Entry entry = tags[slot] == getTag(key) ? entries.get(slot) : null;
      if (entry != null && entry.key == key) {
        return entry.ranking;
      }
    }
    return null;
  }

  /// Caches `ranking`, evicting the cheapest entry of its set. `cost` is the number of candidates
  /// that were ranked.
  void offer(long key, Ranking ranking, int cost) {
    if (cost < MIN_COST) {
      return;
    }
    int cheapest = getFirstSlot(key);
    for (int slot = cheapest + 1; slot < getFirstSlot(key) + ASSOCIATIVITY; slot++) {
      cheapest = getCost(slot) < getCost(cheapest) ? slot : cheapest;
    }
    entries.set(cheapest, new Entry(key, ranking, cost));
    tags[cheapest] = getTag(key);
  }

  private int getCost(int slot) {
    Entry entry = entries.get(slot);
    return entry == null ? 0 : entry.cost;
  }

  private static int getFirstSlot(long key) {
    return (int) key & (SLOT_COUNT - ASSOCIATIVITY);
  }

  private static int getTag(long key) {
    return (int) (key >>> 32);
  }
}
