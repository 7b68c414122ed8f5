package org.tolkmt.decoder.options;

import java.util.Comparator;
import org.tolkmt.api.decode.PhrasePair;

/// A phrase pair with its weighted scores.
///
/// @param pair the phrase pair
/// @param score the context-independent score
/// @param estimate `score` plus an estimate of the context-dependent score
record ScoredPair(PhrasePair pair, float score, float estimate) {
  static final Comparator<ScoredPair> BEST_FIRST = (a, b) -> Float.compare(b.estimate, a.estimate);
}
