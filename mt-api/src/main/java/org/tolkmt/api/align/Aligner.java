package org.tolkmt.api.align;

import org.tolkmt.api.Component;
import org.tolkmt.api.Context;
import org.tolkmt.api.UsageException;
import org.tolkmt.api.text.Corpus;

/// An unsupervised word aligner.
public interface Aligner extends Component {
  /// Trains on `source` and `target`, which have equally many sentences, and aligns every pair in
  /// both directions.
  Directions align(Corpus source, Corpus target, Context context);

  /// Returns the spec of the [Symmetrizer] with the lowest alignment error rate for this aligner.
  default String getDefaultSymmetrizer() {
    return "grow-diag-final-and";
  }

  /// Checks that this aligner can run in `context`.
  ///
  /// @throws UsageException if `context` has a cluster and [#isDistributed] is false
  default void checkClusterSupport(Context context) {
    if (context.cluster().isPresent() && !isDistributed()) {
      throw new UsageException(
          "the aligner "
              + name()
              + " cannot be distributed; choose joint or diagonal, or use no cluster");
    }
  }

  /// The alignments of both directions. In both, each [Link] has the source position first.
  ///
  /// @param forward from the model that generates each target word from a source word
  /// @param reverse from the model that generates each source word from a target word
  record Directions(Alignments forward, Alignments reverse) {
    /// Returns a view that combines both directions with `symmetrizer` on each access. `source` and
    /// `target` must be the corpora that were aligned.
    public Alignments symmetrized(Symmetrizer symmetrizer, Corpus source, Corpus target) {
      return pair ->
          symmetrizer.symmetrize(
              forward.links(pair), reverse.links(pair), source.length(pair), target.length(pair));
    }
  }
}
