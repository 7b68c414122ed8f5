package org.tolkmt.lm.smoothing;

import com.google.auto.service.AutoService;
import java.util.function.IntToDoubleFunction;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.CountOfCounts;
import org.tolkmt.api.Setting;
import org.tolkmt.api.lm.Smoothing;

/// Katz back-off (Katz 1987): counts up to k get Good-Turing discounts, and only unseen words back
/// off.
@AutoService(Smoothing.class)
public final class Katz extends AbstractComponent implements Smoothing {
  private final Setting<Integer> k =
      integer("k", 5, 1, CountOfCounts.MAX_COUNT - 1, "the highest count that is discounted");

  public Katz() {
    super("katz", "back-off, with Good-Turing discounts");
  }

  @Override
  public Estimator estimator(int order, CountOfCounts ngrams) {
    double[] discounted = discountedCounts(ngrams, k.get());
    return followers -> {
      // If no count is discounted, a pseudo-count of 1 reserves mass for unseen words.
      double total = followers.total() + 1.0;
      for (int w = 0; w < followers.size(); w++) {
        if (followers.count(w) > 0 && followers.count(w) < discounted.length) {
          total = followers.total();
        }
      }
      double denominator = total;
      IntToDoubleFunction share = c -> (c < discounted.length ? discounted[c] : c) / denominator;
      // Unigrams interpolate: back-off would give all the reserved mass to the unknown word, and
      // make it the most probable word.
      return order == 1 ? followers.interpolate(share) : followers.backOff(share);
    };
  }

  /// Returns `r * d(r)` for each count `r` up to `k`, or `r - 0.5` if the counts of counts give no
  /// `d(r)` between 0 and 1.
  private static double[] discountedCounts(CountOfCounts ngrams, int k) {
    double reliable = (k + 1.0) * ngrams.getTypeCount(k + 1) / ngrams.getTypeCount(1);
    double[] discounted = new double[k + 1];
    for (int r = 1; r <= k; r++) {
      double goodTuring = (r + 1.0) * ngrams.getTypeCount(r + 1) / ngrams.getTypeCount(r);
      double d = (goodTuring / r - reliable) / (1 - reliable);
      discounted[r] = d > 0 && d < 1 ? r * d : r - 0.5;
    }
    return discounted;
  }
}
