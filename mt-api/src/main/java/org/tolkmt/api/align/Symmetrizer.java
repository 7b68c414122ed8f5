package org.tolkmt.api.align;

import org.tolkmt.api.Component;

/// A heuristic that combines the two directional alignments of an [Aligner].
public interface Symmetrizer extends Component {
  /// Returns the combined [Link]s of one sentence pair, in ascending order.
  ///
  /// @param forward the links of the forward direction, in ascending order
  /// @param reverse the links of the reverse direction, in ascending order
  /// @param sourceLength the source token count
  /// @param targetLength the target token count
  int[] symmetrize(int[] forward, int[] reverse, int sourceLength, int targetLength);
}
