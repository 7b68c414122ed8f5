package org.tolkmt.api.align;

/// The word alignment of every sentence pair of a corpus. Thread-safe.
@FunctionalInterface
public interface Alignments {
  /// The empty alignment for every pair.
  Alignments NONE = _ -> new int[0];

  /// Returns the [Link]s of the pair at the 0-based `pairIndex`, in ascending order. The caller may
  /// keep the array.
  int[] links(int pairIndex);
}
