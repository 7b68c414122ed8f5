package org.tolkmt.decoder;

import org.tolkmt.decoder.options.SentenceOptions;

/// The future cost table: the best estimated score of translating a source span monotonically. A
/// gap is either no longer than the distortion limit or a suffix of the sentence. Only those spans
/// are tabulated, in time linear in the sentence length.
final class FutureCosts {
  private final int sourceLength;
  private final int rowWidth;
  private final float[] gapCosts;
  private final float[] suffixCosts;

  FutureCosts(SentenceOptions options, int maxGapLength) {
    sourceLength = options.getSentence().length();
    rowWidth = maxGapLength + 1;
    gapCosts = new float[(sourceLength + 1) * rowWidth];
    suffixCosts = new float[sourceLength + 1];
    for (int start = sourceLength - 1; start >= 0; start--) {
      suffixCosts[start] = computeCost(options, start, sourceLength);
      for (int end = start + 1; end < sourceLength && end - start < rowWidth; end++) {
        gapCosts[start * rowWidth + end - start] = computeCost(options, start, end);
      }
    }
  }

  private float computeCost(SentenceOptions options, int start, int end) {
    float best = Float.NEGATIVE_INFINITY;
    for (int split = start + 1;
        split <= Math.min(end, start + options.getMaxSpanLength());
        split++) {
      if (options.getFirstOption(0, start, split) < options.getOptionLimit(0, start, split)) {
        best =
            Math.max(
                best,
                options.getEstimate(options.getFirstOption(0, start, split)) + getCost(split, end));
      }
    }
    return best;
  }

  float getCost(int start, int end) {
    return end == sourceLength ? suffixCosts[start] : gapCosts[start * rowWidth + end - start];
  }
}
