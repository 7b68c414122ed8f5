package org.tolkmt.decoder;

import com.google.auto.service.AutoService;
import java.util.SequencedMap;
import org.tolkmt.api.Setting;
import org.tolkmt.api.decode.LogLinearModel;
import org.tolkmt.api.search.Search;
import org.tolkmt.decoder.collection.BucketQueue;

/// Cube pruning (Huang and Chiang 2007). Each edge is a grid whose rows are hypotheses and whose
/// columns are translation options, both sorted best first. One priority queue explores all grids
/// from their best corners.
@AutoService(Search.class)
@SuppressWarnings("rawtypes") // A service file cannot name type arguments.
public final class CubePruning extends StackSearch {
  /// The queue's bucket width is the L1 norm of the tunable weights divided by this.
  private static final int BUCKETS_PER_WEIGHT_NORM = 64;

  private final Setting<Integer> popLimit =
      integer("pop-limit", 400, 1, 10_000_000, "maximum queue pops per stack");
  private final Setting<Integer> stackSize =
      integer("stack-size", 0, 0, 10_000_000, "maximum hypotheses per stack; 0 means pop-limit");
  private final Setting<Double> threshold =
      real(
          "stack-threshold",
          0,
          0,
          1,
          "minimum probability relative to the stack's best; 0 disables it");

  public CubePruning() {
    super("cube", "cube pruning: scores only the extensions with the best estimates");
  }

  @Override
  Expander createExpander(LogLinearModel model) {
    float weightNorm = 0;
    for (LogLinearModel.Term term : model.terms()) {
      for (float weight : term.getDenseValues(model.weights())) {
        weightNorm += term.feature().isTunable() ? Math.abs(weight) : 0;
      }
    }
    return new CubeExpander(
        popLimit.get(),
        stackSize.get() == 0 ? popLimit.get() : stackSize.get(),
        (float) -Math.log(threshold.get()),
        new BucketQueue(weightNorm / BUCKETS_PER_WEIGHT_NORM));
  }

  /// A limit of 0 is omitted: the importer reads an absent section as 0.
  @Override
  public SequencedMap<String, String> exportSettings() {
    SequencedMap<String, String> sections = exportCommonSettings(/* searchAlgorithm= */ 1);
    sections.put("cube-pruning-pop-limit", popLimit.get().toString());
    if (stackSize.get() != 0) {
      sections.put("stack", stackSize.get().toString());
    }
    if (threshold.get() != 0) {
      sections.put("beam-threshold", threshold.get().toString());
    }
    return sections;
  }
}
