package org.tolkmt.align.sentence;

/// The log-likelihood ratio of a bead's anchors: positive for an anchor on both sides, negative for
/// an anchor on one side only.
final class AnchorScorer implements BeadSearch.Scorer {
  private final int[][] source;
  private final int[][] target;
  private final double[] gains;
  private final double[] losses;

  /// By anchor, the stamp of its last occurrence: `2 * callCount` on the source side, plus 1 on the
  /// target side.
  private final long[] lastStamps;

  private long callCount;

  AnchorScorer(int[][] source, int[][] target, double[] gains, double[] losses) {
    this.source = source;
    this.target = target;
    this.gains = gains;
    this.losses = losses;
    lastStamps = new long[gains.length];
  }

  @Override
  public double score(int sourceStart, int sourceEnd, int targetStart, int targetEnd) {
    if (sourceStart == sourceEnd || targetStart == targetEnd) {
      return 0;
    }
    long sourceStamp = 2 * ++callCount;
    double score = 0;
    for (int sentence = sourceStart; sentence < sourceEnd; sentence++) {
      for (int anchor : source[sentence]) {
        score += lastStamps[anchor] < sourceStamp ? losses[anchor] : 0;
        lastStamps[anchor] = sourceStamp;
      }
    }
    for (int sentence = targetStart; sentence < targetEnd; sentence++) {
      for (int anchor : target[sentence]) {
        if (lastStamps[anchor] <= sourceStamp) {
          score +=
              lastStamps[anchor] == sourceStamp ? gains[anchor] - losses[anchor] : losses[anchor];
          lastStamps[anchor] = sourceStamp + 1;
        }
      }
    }
    return score;
  }
}
