package org.tolkmt.lm.smoothing;

import com.google.auto.service.AutoService;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.CountOfCounts;
import org.tolkmt.api.lm.Smoothing;

/** Interpolated modified Kneser-Ney (Chen and Goodman 1998). */
@AutoService(Smoothing.class)
public final class KneserNey extends AbstractComponent implements Smoothing {
  public KneserNey() {
    super("kneser-ney", "interpolated modified Kneser-Ney, with discounts for counts 1, 2 and 3+");
  }

  @Override
  public boolean usesContinuationCounts() {
    return true;
  }

  @Override
  public Estimator estimator(int order, CountOfCounts ngrams) {
    double[] discounts = discounts(ngrams);
    return followers ->
        followers.interpolate(c -> (c - discounts[Math.min(c, 3)]) / followers.total());
  }

  /// Returns the discounts D(0) to D(3+). If the counts of counts give an invalid discount, returns
  /// the values of `lmplz --discount_fallback`.
  private static double[] discounts(CountOfCounts ngrams) {
    double y = ngrams.getTypeCount(1) / (ngrams.getTypeCount(1) + 2.0 * ngrams.getTypeCount(2));
    double[] discounts = new double[4];
    for (int k = 1; k <= 3; k++) {
      discounts[k] = k - (k + 1) * y * ngrams.getTypeCount(k + 1) / ngrams.getTypeCount(k);
      boolean usable = discounts[k] > 0 && discounts[k] <= k;
      if (!usable) {
        return new double[] {0, 0.5, 1, 1.5};
      }
    }
    return discounts;
  }
}
