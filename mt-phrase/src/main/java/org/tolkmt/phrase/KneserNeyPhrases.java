package org.tolkmt.phrase;

import com.google.auto.service.AutoService;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.CountOfCounts;
import org.tolkmt.api.phrase.PhraseScorer;

/// Kneser-Ney smoothing of phrase translation probabilities (Foster, Kuhn and Johnson 2006).
/// Subtracts a discount from each pair's count, and distributes that mass over phrases in
/// proportion to their number of distinct translations.
@AutoService(PhraseScorer.class)
public final class KneserNeyPhrases extends AbstractComponent implements PhraseScorer {
  /// Most pairs are singletons, so the unclamped estimate would remove almost all of their mass.
  private static final double MAX_DISCOUNT = 0.9;

  public KneserNeyPhrases() {
    super(
        "kneser-ney",
        "absolute discounting, with back-off to each phrase's number of translations");
  }

  @Override
  public Estimator createEstimator(CountOfCounts pairs) {
    double discount =
        Math.min(
            MAX_DISCOUNT,
            pairs.getTypeCount(1)
                / Math.max(1, pairs.getTypeCount(1) + 2.0 * pairs.getTypeCount(2)));
    double types = pairs.getTotalTypeCount();
    return (count, given, predicted) ->
        (count
                - discount
                + discount * given.translationCount() * predicted.translationCount() / types)
            / given.count();
  }
}
