package org.tolkmt.api.decode;

import java.util.List;
import org.tolkmt.api.text.Phrase;

/// A feature that depends on earlier phrases of the hypothesis, or on the source sentence.
public non-sealed interface StatefulFeature extends Feature {
  /// Returns a scorer for one thread, which reuses it for many sentences.
  Scorer newScorer();

  /// Returns a feature with `initialWeights` whose threads all share `scorer`, which must therefore
  /// be thread-safe.
  static StatefulFeature of(float[] initialWeights, Scorer scorer) {
    return new StatefulFeature() {
      @Override
      public float[] initialWeights() {
        return initialWeights.clone();
      }

      @Override
      public Scorer newScorer() {
        return scorer;
      }
    };
  }

  /// Adds to `out` an out-of-context estimate of the values of `pair`. It guides pruning, and is
  /// not part of any hypothesis's score.
  default void estimate(PhrasePair pair, Scores out) {}

  /// Scores a hypothesis phrase by phrase. All information about earlier phrases must be in one
  /// `long`, the state. Equal states must give equal values for every continuation, because the
  /// search recombines such hypotheses.
  @FunctionalInterface
  interface Scorer {
    /// Starts the source `sentence`, whose translation options are `options`, and returns the state
    /// of the empty hypothesis.
    default long start(Phrase sentence, List<TranslationOption> options) {
      return 0;
    }

    /// Adds to `out` the values of appending `option` to a hypothesis in `state`, and returns the
    /// new state.
    long extend(long state, TranslationOption option, Scores out);

    /// Adds to `out` the values that [#extend] adds in `state` for every option of the source span
    /// `[start, end)`, if they are cheap to compute. They guide the search, and are not part of any
    /// hypothesis's score.
    default void foresee(long state, int start, int end, Scores out) {}

    /// Adds to `out` the end-of-sentence values of a complete hypothesis in `state`.
    default void finish(long state, Scores out) {}
  }
}
