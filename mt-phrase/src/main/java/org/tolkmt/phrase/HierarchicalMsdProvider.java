package org.tolkmt.phrase;

import com.google.auto.service.AutoService;
import java.util.List;
import org.tolkmt.api.decode.FeatureProvider;
import org.tolkmt.phrase.reordering.Corners;
import org.tolkmt.phrase.reordering.HierarchicalScorer;

/// Hierarchical lexicalized reordering (Galley and Manning 2008): Moses'
/// `hier-msd-bidirectional-fe`.
@AutoService(FeatureProvider.class)
public final class HierarchicalMsdProvider extends OrientationProvider {
  public HierarchicalMsdProvider() {
    super(
        "hierarchical-msd",
        "hierarchical lexicalized reordering: msd relative to blocks of adjacent phrases",
        Corners::ofBlocks,
        HierarchicalScorer::new);
  }

  @Override
  List<String> getMosesModelTypes() {
    return List.of("hier-msd-bidirectional-fe");
  }
}
