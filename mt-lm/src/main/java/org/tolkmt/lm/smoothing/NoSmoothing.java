package org.tolkmt.lm.smoothing;

import com.google.auto.service.AutoService;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.CountOfCounts;
import org.tolkmt.api.lm.Smoothing;

/// Maximum likelihood estimation. An unseen word has probability 0 after a seen context.
@AutoService(Smoothing.class)
public final class NoSmoothing extends AbstractComponent implements Smoothing {
  public NoSmoothing() {
    super("none", "relative frequency");
  }

  @Override
  public Estimator estimator(int order, CountOfCounts ngrams) {
    return followers -> {
      for (int w = 0; w < followers.size(); w++) {
        followers.setProbability(w, (double) followers.count(w) / followers.total());
      }
      return 0;
    };
  }
}
