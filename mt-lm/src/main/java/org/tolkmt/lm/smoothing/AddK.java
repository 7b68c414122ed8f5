package org.tolkmt.lm.smoothing;

import com.google.auto.service.AutoService;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.CountOfCounts;
import org.tolkmt.api.Setting;
import org.tolkmt.api.lm.Smoothing;

/// Additive (Lidstone) smoothing; Laplace smoothing for k = 1. The total mass of the unseen words
/// is distributed in proportion to the lower-order model, as the back-off format requires.
@AutoService(Smoothing.class)
public final class AddK extends AbstractComponent implements Smoothing {
  private final Setting<Double> k =
      real("k", 1, 1e-9, 1000, "the pseudo-count added to every count");

  public AddK() {
    super("add-k", "adds k to the count of every word after every context");
  }

  @Override
  public Estimator estimator(int order, CountOfCounts ngrams) {
    double added = k.get();
    return followers ->
        followers.backOff(
            c -> (c + added) / (followers.total() + added * followers.vocabularySize()));
  }
}
