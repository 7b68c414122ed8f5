package org.tolkmt.decoder;

import org.tolkmt.decoder.collection.PackedScore;
import org.tolkmt.decoder.collection.PackedScoreHeap;

/// The minimum score that survives histogram and threshold pruning in the open stack. It never
/// decreases while the stack is filled.
final class PruningThreshold {
  private final int stackSize;
  private final float beamWidth;

  /// The `stackSize` best scores, negated so that the worst is at the top of the heap.
  private final PackedScoreHeap bestScores = new PackedScoreHeap();

  private float minScore;

  /// The stack keeps at most `stackSize` hypotheses, all within `beamWidth` of the best score.
  PruningThreshold(int stackSize, float beamWidth) {
    this.stackSize = stackSize;
    this.beamWidth = beamWidth;
  }

  void clear() {
    bestScores.clear();
    minScore = Float.NEGATIVE_INFINITY;
  }

  float getMinScore() {
    return minScore;
  }

  /// Updates the threshold with `score`. A recombined hypothesis (`isNew` is false) does not count
  /// towards `stackSize`.
  void add(float score, boolean isNew) {
    minScore = Math.max(minScore, score - beamWidth);
    if (!isNew) {
      return;
    }
    if (bestScores.size() < stackSize) {
      bestScores.add(PackedScore.of(-score, 0));
    } else {
      bestScores.replaceTop(PackedScore.of(-score, 0));
    }
    if (bestScores.size() == stackSize) {
      minScore = Math.max(minScore, -PackedScore.getScore(bestScores.peek()));
    }
  }
}
