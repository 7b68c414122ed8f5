package org.tolkmt.api.align;

import java.util.Arrays;

/// A word-aligned sentence pair. Its arrays are read-only.
///
/// @param source the source word ids
/// @param target the target word ids
/// @param links the [Link]s, in ascending order
@SuppressWarnings("ArrayRecordComponent")
public record SentencePair(int[] source, int[] target, int[] links) {
  /// Returns whether `sourcePosition` is aligned to `targetPosition`. A position before or after
  /// its sentence is unaligned.
  public boolean isAligned(int sourcePosition, int targetPosition) {
    return sourcePosition >= 0
        && targetPosition >= 0
        && Arrays.binarySearch(links, Link.of(sourcePosition, targetPosition)) >= 0;
  }

  /// Returns the source position of each link, sorted by target position and then by source
  /// position.
  public int[] sourceInTargetOrder() {
    return Arrays.stream(links)
        .map(link -> Link.of(/* source= */ Link.target(link), /* target= */ Link.source(link)))
        .sorted()
        .map(Link::target)
        .toArray();
  }
}
