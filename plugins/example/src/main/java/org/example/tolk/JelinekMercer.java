package org.example.tolk;

import com.google.auto.service.AutoService;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.CountOfCounts;
import org.tolkmt.api.Setting;
import org.tolkmt.api.lm.Smoothing;

/// Jelinek-Mercer smoothing: `lambda * relative frequency + (1 - lambda) * lower-order
/// probability`.
@AutoService(Smoothing.class)
public final class JelinekMercer extends AbstractComponent implements Smoothing {
  private final Setting<Double> lambda =
      real("lambda", 0.6, 0.01, 0.99, "interpolation weight of the higher order");

  public JelinekMercer() {
    super("jelinek-mercer", "interpolates the orders with one fixed weight");
  }

  @Override
  public Estimator estimator(int order, CountOfCounts ngrams) {
    return followers -> followers.interpolate(count -> lambda.get() * count / followers.total());
  }
}
