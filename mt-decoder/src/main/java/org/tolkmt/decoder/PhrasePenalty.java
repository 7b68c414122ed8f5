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

/// Counts phrases. Its weight trades few long phrases against many short ones.
@AutoService(FeatureProvider.class)
public final class PhrasePenalty extends AbstractComponent
    implements FeatureProvider, MosesFeature, PhraseFeature {
  public PhrasePenalty() {
    super("phrase-penalty", "1 for each phrase");
  }

  @Override
  public List<String> getMosesTypes() {
    return List.of("PhrasePenalty");
  }

  @Override
  public boolean supportsArgument(String key, String value) {
    return key.equals("per-phrase-table") && MosesFeature.isFalse(value);
  }

  @Override
  public Feature load(Stored stored) {
    return this;
  }

  @Override
  public float[] initialWeights() {
    return new float[] {0.2f};
  }

  @Override
  public void score(PhrasePair pair, Scores out) {
    out.add(0, 1);
  }
}
