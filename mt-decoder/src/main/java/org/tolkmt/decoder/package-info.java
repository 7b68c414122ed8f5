/// Phrase-based search, n-best lists, and the features that need no training.
///
/// A _stack_ holds the hypotheses that cover the same number of source words. A _group_ holds those
/// that also have the same coverage vector and last phrase end. An _edge_ pairs a group with a span
/// that it may translate next, and represents all combinations of the group's hypotheses with the
/// span's options. `SearchSpace` stores these; a `StackSearch.Expander` selects the combinations to
/// score.
@NullMarked
package org.tolkmt.decoder;

import org.jspecify.annotations.NullMarked;
