package org.tolkmt.neural;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tolkmt.neural.network.NetworkVocabulary;

/// A partial hypothesis, as a linked list that starts at its last symbol.
///
/// @param parentRow the index of `parent` in the previous step's beam
/// @param attention the last symbol's weights over the source positions; empty without attention
@SuppressWarnings("ArrayRecordComponent")
record BeamEntry(
    @Nullable BeamEntry parent,
    int parentRow,
    int symbol,
    float logProbability,
    float[] attention) {
  static final BeamEntry EMPTY = new BeamEntry(null, 0, NetworkVocabulary.END, 0, new float[0]);

  /// Returns the entry of each symbol, from first to last.
  List<BeamEntry> getPath() {
    List<BeamEntry> path = new ArrayList<>();
    for (BeamEntry step = this; step.parent != null; step = step.parent) {
      path.add(step);
    }
    Collections.reverse(path);
    return path;
  }
}
