package org.tolkmt.phrase;

import com.google.auto.service.AutoService;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.CountOfCounts;
import org.tolkmt.api.phrase.PhraseScorer;

/** The maximum-likelihood estimate. */
@AutoService(PhraseScorer.class)
public final class RelativeFrequency extends AbstractComponent implements PhraseScorer {
  public RelativeFrequency() {
    super("relative-frequency", "the pair's count divided by the conditioning phrase's count");
  }

  @Override
  public Estimator createEstimator(CountOfCounts pairs) {
    return (count, given, predicted) -> (double) count / given.count();
  }
}
