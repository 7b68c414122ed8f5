package org.tolkmt.phrase;

import com.google.auto.service.AutoService;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.CountOfCounts;
import org.tolkmt.api.phrase.PhraseScorer;

/// Good-Turing smoothing of phrase translation probabilities: a low count c is discounted to `c* =
/// (c + 1) n(c + 1) / n(c)` (Foster, Kuhn and Johnson 2006).
@AutoService(PhraseScorer.class)
public final class GoodTuring extends AbstractComponent implements PhraseScorer {
  /// Higher counts are not discounted.
  private static final int MAX_DISCOUNTED = 8;

  /// Added to each n(c), so that the ratio is defined when n(c) is 0.
  private static final double PSEUDO_COUNT = 0.1;

  private static final double MIN_DISCOUNT_RATIO = 0.01;

  public GoodTuring() {
    super("good-turing", "relative frequency, with the counts of rare pairs discounted");
  }

  @Override
  public Estimator createEstimator(CountOfCounts pairs) {
    double[] discounted = new double[MAX_DISCOUNTED + 1];
    // The ratio c* / c is clamped to at most 1, and is non-decreasing in c.
    double ratio = MIN_DISCOUNT_RATIO;
    for (int c = 1; c <= MAX_DISCOUNTED; c++) {
      double adjustedCount =
          (c + 1)
              * (pairs.getTypeCount(c + 1) + PSEUDO_COUNT)
              / (pairs.getTypeCount(c) + PSEUDO_COUNT);
      ratio = Math.max(ratio, Math.min(1, adjustedCount / c));
      discounted[c] = ratio * c;
    }
    return (count, given, predicted) ->
        (count <= MAX_DISCOUNTED ? discounted[(int) count] : (double) count) / given.count();
  }
}
