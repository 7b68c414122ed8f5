package org.tolkmt.lm.smoothing;

import com.google.auto.service.AutoService;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.CountOfCounts;
import org.tolkmt.api.Setting;
import org.tolkmt.api.lm.Smoothing;

/// Interpolated absolute discounting (Ney, Essen and Kneser 1994): subtracts one discount from
/// every count.
@AutoService(Smoothing.class)
public final class AbsoluteDiscounting extends AbstractComponent implements Smoothing {
  private final Setting<Double> fixed =
      real(
          "discount", 0, 0, 1, "the discount subtracted from each count; 0 estimates it per order");

  public AbsoluteDiscounting() {
    super("absolute", "interpolated, with one discount for all counts");
  }

  @Override
  public Estimator estimator(int order, CountOfCounts ngrams) {
    double estimated =
        ngrams.getTypeCount(1) == 0 || ngrams.getTypeCount(2) == 0
            ? 0.5
            : ngrams.getTypeCount(1) / (ngrams.getTypeCount(1) + 2.0 * ngrams.getTypeCount(2));
    double discount = fixed.get() > 0 ? fixed.get() : estimated;
    return followers -> followers.interpolate(c -> (c - discount) / followers.total());
  }
}
