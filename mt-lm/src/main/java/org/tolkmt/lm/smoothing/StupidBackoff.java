package org.tolkmt.lm.smoothing;

import com.google.auto.service.AutoService;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.CountOfCounts;
import org.tolkmt.api.Setting;
import org.tolkmt.api.lm.Smoothing;

/// Stupid Backoff (Brants et al. 2007): relative frequency, times `alpha` per back-off step.
@AutoService(Smoothing.class)
public final class StupidBackoff extends AbstractComponent implements Smoothing {
  private final Setting<Double> alpha = real("alpha", 0.4, 0.001, 1, "the back-off weight");

  public StupidBackoff() {
    super("stupid-backoff", "relative frequency with a fixed back-off weight; does not sum to 1");
  }

  @Override
  public boolean isNormalized() {
    return false;
  }

  @Override
  public Estimator estimator(int order, CountOfCounts ngrams) {
    double weight = alpha.get();
    return followers -> {
      for (int w = 0; w < followers.size(); w++) {
        // An unseen word scores as a singleton with one more back-off step.
        followers.setProbability(w, Math.max(followers.count(w), weight) / followers.total());
      }
      return weight;
    };
  }
}
