package org.tolkmt.decoder;

import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.tolkmt.decoder.collection.PackedScore;
import org.tolkmt.decoder.collection.RowInterner;

/// The hypothesis groups of one sentence. Each has a [Coverage] and a future cost. When its stack
/// is closed, its surviving hypotheses get consecutive ranks, best first.
final class CoverageGroups {
  private final RowInterner coverages = new RowInterner();
  private float[] futureCosts = new float[256];
  private int[] firstRanks = new int[257];

  /** Each rank's hypothesis and score, as a {@link PackedScore}. */
  private long[] ranks = new long[1024];

  private int[] nextRanks = new int[256];
  private int firstOpenGroup;

  void clear(Coverage coverage) {
    coverages.clear(coverage.getRow().length);
    firstOpenGroup = 0;
  }

  int size() {
    return coverages.size();
  }

  /// Returns the id of the open stack's group for `coverage`, adding the group if it is new.
  int intern(Coverage coverage, float futureCost) {
    int previousSize = size();
    int group = coverages.intern(coverage.getRow());
    if (group == previousSize) {
      if (group == futureCosts.length) {
        futureCosts = Arrays.copyOf(futureCosts, 2 * group);
        firstRanks = Arrays.copyOf(firstRanks, 2 * group + 1);
        nextRanks = Arrays.copyOf(nextRanks, 2 * group);
      }
      futureCosts[group] = futureCost;
      nextRanks[group] = 0;
    }
    return group;
  }

  void loadCoverage(int group, Coverage destination) {
    coverages.copyRow(group, destination.getRow());
  }

  float getFutureCost(int group) {
    return futureCosts[group];
  }

  /// Closes the open stack: ranks the first `count` of `survivors`, which are [PackedScore] values,
  /// within their groups.
  void rankSurvivors(long[] survivors, int count, IntUnaryOperator groupOf) {
    for (int i = 0; i < count; i++) {
      nextRanks[groupOf.applyAsInt(PackedScore.getItem(survivors[i]))]++;
    }
    for (int group = firstOpenGroup; group < size(); group++) {
      firstRanks[group + 1] = firstRanks[group] + nextRanks[group];
      nextRanks[group] = firstRanks[group];
    }
    ranks = LongArrays.grow(ranks, firstRanks[size()]);
    for (int i = 0; i < count; i++) {
      ranks[nextRanks[groupOf.applyAsInt(PackedScore.getItem(survivors[i]))]++] = survivors[i];
    }
    for (int group = firstOpenGroup; group < size(); group++) {
      PackedScore.sort(ranks, firstRanks[group], firstRanks[group + 1]);
    }
    firstOpenGroup = size();
    coverages.resetIndex();
  }

  int getFirstRank(int group) {
    return firstRanks[group];
  }

  /// Returns the exclusive end of the ranks of `group`.
  int getRankLimit(int group) {
    return firstRanks[group + 1];
  }

  int getHypothesis(int rank) {
    return PackedScore.getItem(ranks[rank]);
  }
}
