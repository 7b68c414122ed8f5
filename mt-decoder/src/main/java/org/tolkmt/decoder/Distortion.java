package org.tolkmt.decoder;

import com.google.auto.service.AutoService;
import java.util.List;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.decode.Feature;
import org.tolkmt.api.decode.FeatureProvider;
import org.tolkmt.api.decode.JumpFeature;
import org.tolkmt.api.decode.Scores;
import org.tolkmt.api.moses.MosesFeature;

/** Distance-based reordering. */
@AutoService(FeatureProvider.class)
public final class Distortion extends AbstractComponent
    implements FeatureProvider, MosesFeature, JumpFeature {
  public Distortion() {
    super("distortion", "-1 per source word of jump distance");
  }

  @Override
  public List<String> getMosesTypes() {
    return List.of("Distortion");
  }

  @Override
  public Feature load(Stored stored) {
    return this;
  }

  @Override
  public float[] initialWeights() {
    return new float[] {0.3f};
  }

  @Override
  public void score(int previousEnd, int start, Scores out) {
    out.add(0, -Math.abs(start - previousEnd));
  }
}
