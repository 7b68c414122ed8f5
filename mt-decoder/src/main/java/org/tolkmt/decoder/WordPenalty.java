package org.tolkmt.decoder;

import com.google.auto.service.AutoService;
import java.util.List;
import java.util.OptionalInt;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.decode.Feature;
import org.tolkmt.api.decode.FeatureProvider;
import org.tolkmt.api.decode.PhraseFeature;
import org.tolkmt.api.decode.PhrasePair;
import org.tolkmt.api.decode.Scores;
import org.tolkmt.api.moses.MosesFeature;

/// Counts target words. Its weight controls the translation length.
@AutoService(FeatureProvider.class)
public final class WordPenalty extends AbstractComponent
    implements FeatureProvider, MosesFeature, PhraseFeature {
  public WordPenalty() {
    super("word-penalty", "-1 for each target word");
  }

  @Override
  public List<String> getMosesTypes() {
    return List.of("WordPenalty");
  }

  @Override
  public Feature load(Stored stored) {
    return this;
  }

  @Override
  public float[] initialWeights() {
    return new float[] {-1};
  }

  @Override
  public void score(PhrasePair pair, Scores out) {
    out.add(0, -pair.target().length());
  }

  @Override
  public OptionalInt getWordPenaltyIndex() {
    return OptionalInt.of(0);
  }
}
