package org.tolkmt.decoder;

import com.google.auto.service.AutoService;
import java.util.List;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.decode.Feature;
import org.tolkmt.api.decode.FeatureProvider;
import org.tolkmt.api.decode.PhraseFeature;
import org.tolkmt.api.decode.PhrasePair;
import org.tolkmt.api.decode.Scores;
import org.tolkmt.api.moses.MosesFeature;

/// Penalises copied source words, so that any phrase pair that covers the word is preferred.
@AutoService(FeatureProvider.class)
public final class UnknownWordPenalty extends AbstractComponent
    implements FeatureProvider, MosesFeature, PhraseFeature {
  public UnknownWordPenalty() {
    super("unknown-word", "-100 for each unknown word that is copied to the output");
  }

  @Override
  public List<String> getMosesTypes() {
    return List.of("UnknownWordPenalty");
  }

  @Override
  public boolean supportsArgument(String key, String value) {
    return key.equals("drop") && MosesFeature.isFalse(value);
  }

  @Override
  public Feature load(Stored stored) {
    return this;
  }

  @Override
  public float[] initialWeights() {
    return new float[] {1};
  }

  @Override
  public boolean isTunable() {
    return false;
  }

  @Override
  public void score(PhrasePair pair, Scores out) {
    if (pair.origin() == null) {
      out.add(0, -100f * pair.target().length());
    }
  }
}
