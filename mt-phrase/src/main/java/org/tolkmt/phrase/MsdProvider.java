package org.tolkmt.phrase;

import com.google.auto.service.AutoService;
import java.util.List;
import org.tolkmt.api.decode.FeatureProvider;
import org.tolkmt.phrase.reordering.Corners;
import org.tolkmt.phrase.reordering.MsdScorer;

/// Lexicalized reordering (Koehn et al. 2005): Moses' `wbe-msd-bidirectional-fe`.
@AutoService(FeatureProvider.class)
public final class MsdProvider extends OrientationProvider {
  public MsdProvider() {
    super(
        "msd",
        "lexicalized reordering: monotone, swap and discontinuous orientation",
        Corners::ofLinks,
        MsdScorer::new);
  }

  /** The word-based and the phrase-based model differ only in training. */
  @Override
  List<String> getMosesModelTypes() {
    return List.of(
        "wbe-msd-bidirectional-fe", "phrase-msd-bidirectional-fe", "msd-bidirectional-fe");
  }
}
