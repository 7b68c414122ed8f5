package org.tolkmt.lm.smoothing;

import com.google.auto.service.AutoService;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.CountOfCounts;
import org.tolkmt.api.lm.Smoothing;

/// Witten-Bell smoothing (Witten and Bell 1991): the lower-order weight of a context is `types /
/// (types + tokens)`, counted over the words that follow it.
@AutoService(Smoothing.class)
public final class WittenBell extends AbstractComponent implements Smoothing {
  public WittenBell() {
    super(
        "witten-bell", "interpolated, weighted by the number of distinct words after each context");
  }

  @Override
  public Estimator estimator(int order, CountOfCounts ngrams) {
    return followers -> {
      double types = order == 1 ? ngrams.getTotalTypeCount() : followers.size();
      return followers.interpolate(c -> c / (followers.total() + types));
    };
  }
}
