package org.tolkmt.lm.ngram;

/** Receives n-grams, in any order. */
@FunctionalInterface
public interface NgramVisitor {
  /// The n-gram is the first `n` entries of `words`, which the caller may reuse afterwards.
  void visit(int[] words, int n, float log10Probability, float log10Backoff);
}
