package org.tolkmt.pipeline.config;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.tolkmt.api.align.AlignedCorpus;

/// Estimates the distortion limit from word alignments, as the smallest that covers nearly all
/// jumps.
public final class DistortionLimitEstimator {
  /// The key of the search setting.
  public static final String KEY = "distortion-limit";

  private static final int MIN_LIMIT = 6;

  /// Above this limit, search errors outweigh the gain from longer jumps, unless their fraction
  /// exceeds [#LONG_JUMP_FRACTION].
  private static final int MAX_LIMIT = 10;

  private static final int LONG_RANGE_LIMIT = 16;
  private static final double MIN_COVERED_FRACTION = 0.94;
  private static final double LONG_JUMP_FRACTION = 0.1;

  private DistortionLimitEstimator() {}

  public static int estimateLimit(AlignedCorpus corpus) {
    long[] jumpCounts = new long[MAX_LIMIT + 2];
    for (int pair = 0; pair < corpus.size(); pair++) {
      int end = 0;
      for (int start : corpus.get(pair).sourceInTargetOrder()) {
        jumpCounts[Math.min(Math.abs(start - end), MAX_LIMIT + 1)]++;
        end = start + 1;
      }
    }
    Arrays.parallelPrefix(jumpCounts, Long::sum);
    long totalCount = jumpCounts[MAX_LIMIT + 1];
    return IntStream.rangeClosed(MIN_LIMIT, MAX_LIMIT)
        .filter(limit -> jumpCounts[limit] >= MIN_COVERED_FRACTION * totalCount)
        .findFirst()
        .orElse(
            totalCount - jumpCounts[MAX_LIMIT] > LONG_JUMP_FRACTION * totalCount
                ? LONG_RANGE_LIMIT
                : MAX_LIMIT);
  }
}
