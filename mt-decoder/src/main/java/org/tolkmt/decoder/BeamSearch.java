package org.tolkmt.decoder;

import com.google.auto.service.AutoService;
import java.util.SequencedMap;
import org.tolkmt.api.Setting;
import org.tolkmt.api.decode.LogLinearModel;
import org.tolkmt.api.search.Search;

/// The stack decoder of Koehn (2010, chapter 6): scores every extension of every hypothesis, and
/// applies histogram and threshold pruning.
@AutoService(Search.class)
@SuppressWarnings("rawtypes") // A service file cannot name type arguments.
public final class BeamSearch extends StackSearch {
  private final Setting<Integer> beamSize =
      integer("beam", 200, 0, 10_000_000, "maximum hypotheses per stack; 0 is unlimited");
  private final Setting<Double> threshold =
      real(
          "threshold",
          0.00001,
          0,
          1,
          "minimum probability relative to the stack's best; 0 disables it");

  public BeamSearch() {
    super("beam", "stack decoding with histogram and threshold pruning");
  }

  @Override
  Expander createExpander(LogLinearModel model) {
    float beamWidth = (float) -Math.log(threshold.get());
    int stackSize = beamSize.get() == 0 ? Integer.MAX_VALUE : beamSize.get();
    PruningThreshold pruning = new PruningThreshold(stackSize, beamWidth);
    return (space, edges) -> {
      CoverageGroups groups = space.getGroups();
      pruning.clear();
      for (int edge = 0; edge < edges.size(); edge++) {
        int group = edges.getGroup(edge);
        for (int rank = groups.getFirstRank(group); rank < groups.getRankLimit(group); rank++) {
          for (int option = edges.getFirstOption(edge);
              option < edges.getOptionLimit(edge);
              option++) {
            int previousCount = space.getHypothesisCount();
            float score = space.extend(edges, edge, rank, option, pruning.getMinScore());
            pruning.add(score, space.getHypothesisCount() > previousCount);
          }
        }
      }
      space.closeStack(stackSize, pruning.getMinScore());
    };
  }

  @Override
  public SequencedMap<String, String> exportSettings() {
    SequencedMap<String, String> sections = exportCommonSettings(/* searchAlgorithm= */ 0);
    sections.put("stack", beamSize.get().toString());
    sections.put("beam-threshold", threshold.get().toString());
    return sections;
  }
}
