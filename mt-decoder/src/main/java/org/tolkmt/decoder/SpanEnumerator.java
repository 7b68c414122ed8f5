package org.tolkmt.decoder;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.stream.Stream;
import org.tolkmt.decoder.options.FeatureEvaluator;
import org.tolkmt.decoder.options.SentenceOptions;

/// Enumerates the source spans that a group may translate next, and the future cost after each.
///
/// The future cost includes the distortion of the jumps to the remaining gaps (Moore and Quirk
/// 2007). Otherwise, pruning would favour hypotheses that postpone a jump.
final class SpanEnumerator {
  private final FeatureEvaluator evaluator;
  private final int distortionLimit;

  /// A ring buffer of the edges into the next stacks. Its length is a power of two.
  private Edges[] incomingEdges = {};

  private SentenceOptions options = SentenceOptions.EMPTY;
  private FutureCosts futureCosts = new FutureCosts(options, 0);
  private int sourceLength;

  /// The current group's gaps, as (start, end) pairs in `[0, gapsEnd)`.
  private int[] gaps = {};

  private int gapsEnd;

  SpanEnumerator(FeatureEvaluator evaluator, int distortionLimit) {
    this.evaluator = evaluator;
    this.distortionLimit = distortionLimit;
  }

  /// Resets the enumerator for a sentence, and returns its empty coverage.
  Coverage startSentence(SentenceOptions options) {
    this.options = options;
    sourceLength = options.getSentence().length();
    int window = Math.min(distortionLimit, sourceLength);
    futureCosts = new FutureCosts(options, window);
    gaps = IntArrays.grow(gaps, window + 4);
    while (incomingEdges.length <= options.getMaxSpanLength()) {
      incomingEdges =
          Stream.generate(Edges::new)
              .limit(Math.max(2, 2 * incomingEdges.length))
              .toArray(Edges[]::new);
    }
    return new Coverage(sourceLength, window, options.getPrefixLength());
  }

  Edges getIncomingEdges(int stackIndex) {
    return incomingEdges[stackIndex & (incomingEdges.length - 1)];
  }

  /// Adds the outgoing edges of `group`, which is in stack `stackIndex`.
  void addEdges(int group, Coverage coverage, int stackIndex) {
    float totalGapCost = findGaps(coverage);
    int firstGap = coverage.getFirstGap();
    int lastStart =
        Math.min(coverage.getLastEnd() + distortionLimit, options.findNextWall(firstGap) - 1);
    for (int gap = 0; gap < gapsEnd; gap += 2) {
      int gapEnd = gaps[gap + 1];
      float otherGapCost = totalGapCost - futureCosts.getCost(gaps[gap], gapEnd);
      for (int start = gaps[gap]; start < gapEnd; start++) {
        // A phrase that leaves a gap must end within distortionLimit of it.
        int maxEnd = start == firstGap ? gapEnd : Math.min(gapEnd, firstGap + distortionLimit);
        if (start >= maxEnd || start > lastStart) {
          return;
        }
        float jumpScore = evaluator.scoreJump(coverage.getLastEnd(), start);
        float partialCost = otherGapCost + futureCosts.getCost(gaps[gap], start);
        for (int end = start + 1;
            end <= Math.min(maxEnd, start + options.getMaxSpanLength());
            end++) {
          int first = options.getFirstOption(coverage.getRemainingPrefixLength(), start, end);
          int limit = options.getOptionLimit(coverage.getRemainingPrefixLength(), start, end);
          if (first < limit) {
            float futureCost =
                partialCost
                    + futureCosts.getCost(end, gapEnd)
                    + scoreRemainingJumps(gap, start, end);
            addSpanEdges(
                stackIndex + end - start,
                group,
                coverage.getRemainingPrefixLength(),
                first,
                limit,
                jumpScore,
                futureCost);
          }
        }
      }
    }
  }

  /// Fills `gaps`, and returns the sum of their future costs.
  private float findGaps(Coverage coverage) {
    float cost = 0;
    gapsEnd = 0;
    for (int start = coverage.getFirstGap(), end;
        start < sourceLength;
        start = coverage.findNextGap(end)) {
      end = coverage.findNextCovered(start);
      gaps[gapsEnd++] = start;
      gaps[gapsEnd++] = end;
      cost += futureCosts.getCost(start, end);
    }
    return cost;
  }

  /// Returns the distortion score of visiting the remaining gaps from left to right, after `[start,
  /// end)` of the gap at index `coveredGap` is translated.
  private float scoreRemainingJumps(int coveredGap, int start, int end) {
    float score = 0;
    int position = end;
    for (int gap = 0; gap < gapsEnd; gap += 2) {
      int visitEnd = gap == coveredGap ? start : gaps[gap + 1];
      if (gaps[gap] < visitEnd) {
        score += evaluator.scoreJump(position, gaps[gap]);
        position = visitEnd;
      }
      if (gap == coveredGap && end < gaps[gap + 1]) {
        score += evaluator.scoreJump(position, end);
        position = gaps[gap + 1];
      }
    }
    return score;
  }

  private void addSpanEdges(
      int stackIndex,
      int group,
      int remainingPrefixLength,
      int first,
      int limit,
      float jumpScore,
      float futureCost) {
    if (remainingPrefixLength == 0) {
      getIncomingEdges(stackIndex).add(group, first, limit, jumpScore, futureCost);
      return;
    }
    // An edge has one target group, which depends on the remaining prefix length. So each option
    // gets its own edge.
    for (int option = first; option < limit; option++) {
      int remainingAfter = options.getRemainingAfter(remainingPrefixLength, option);
      if (remainingAfter == 0 || stackIndex < sourceLength) {
        addSpanEdges(
            stackIndex,
            group,
            0,
            option,
            option + 1,
            jumpScore,
            futureCost + options.getPrefixCost(remainingAfter));
      }
    }
  }
}
