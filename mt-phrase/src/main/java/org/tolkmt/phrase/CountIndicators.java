package org.tolkmt.phrase;

import com.google.auto.service.AutoService;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.decode.Feature;
import org.tolkmt.api.decode.FeatureProvider;
import org.tolkmt.api.decode.PhraseFeature;
import org.tolkmt.api.decode.PhrasePair;
import org.tolkmt.api.decode.Scores;
import org.tolkmt.phrase.table.PhraseTable;

/// Count-bin features: one indicator each for phrase pairs with a count of 1, 2 and 3, so that
/// tuning can penalize rare pairs (Mauser et al. 2007).
@AutoService(FeatureProvider.class)
public final class CountIndicators extends AbstractComponent
    implements FeatureProvider, PhraseFeature {
  private static final int MAX_COUNT = 3;

  public CountIndicators() {
    super("counts", "count-bin indicators for phrase pairs with a count of 1, 2 or 3");
  }

  @Override
  public Feature load(Stored stored) {
    return this;
  }

  @Override
  public float[] initialWeights() {
    return new float[] {0.2f, 0.1f, 0.1f};
  }

  @Override
  public void score(PhrasePair pair, Scores out) {
    float count = PhraseTable.getExtractionCount(pair);
    if (count >= 1 && count <= MAX_COUNT) {
      out.add((int) count - 1, -1);
    }
  }
}
