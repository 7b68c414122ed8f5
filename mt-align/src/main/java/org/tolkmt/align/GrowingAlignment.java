package org.tolkmt.align;

import java.util.Arrays;
import org.tolkmt.api.align.Link;

/// The steps of the symmetrisation heuristics (Koehn, Och and Marcu 2003) for one sentence pair. It
/// starts from the intersection of two directions, and accepts further links of their union.
final class GrowingAlignment {
  private final int[] union;
  private final boolean[] accepted;
  private final boolean[] sourceAligned;
  private final boolean[] targetAligned;
  private int size;

  GrowingAlignment(int[] forward, int[] reverse, int sourceLength, int targetLength) {
    union = new int[forward.length + reverse.length];
    accepted = new boolean[union.length];
    sourceAligned = new boolean[sourceLength];
    targetAligned = new boolean[targetLength];
    for (int f = 0, r = 0; f < forward.length || r < reverse.length; size++) {
      int a = f < forward.length ? forward[f] : Integer.MAX_VALUE;
      int b = r < reverse.length ? reverse[r] : Integer.MAX_VALUE;
      union[size] = Math.min(a, b);
      f += a <= b ? 1 : 0;
      r += b <= a ? 1 : 0;
      if (a == b) {
        accept(size);
      }
    }
  }

  /// Accepts links that are adjacent to an accepted link and have an unaligned word, until no such
  /// link remains.
  GrowingAlignment growDiagonally() {
    for (boolean changed = true; changed; ) {
      changed = false;
      for (int k = 0; k < size; k++) {
        if (countUnalignedWords(k) > 0
            && (hasAcceptedNeighbour(k, -1) || hasAcceptedNeighbour(k, 1))) {
          accept(k);
          changed = true;
        }
      }
    }
    return this;
  }

  /// Accepts each link of `direction` that has at least `minUnalignedWords` unaligned words.
  GrowingAlignment addFinal(int[] direction, int minUnalignedWords) {
    for (int link : direction) {
      int k = Arrays.binarySearch(union, 0, size, link);
      if (countUnalignedWords(k) >= minUnalignedWords) {
        accept(k);
      }
    }
    return this;
  }

  int[] toLinks() {
    int[] links = new int[size];
    int count = 0;
    for (int k = 0; k < size; k++) {
      if (accepted[k]) {
        links[count++] = union[k];
      }
    }
    return Arrays.copyOf(links, count);
  }

  /// Scans `union` from `k` in direction `step`. It is sorted by source position, so the scan stops
  /// after the adjacent row.
  private boolean hasAcceptedNeighbour(int k, int step) {
    for (int other = k + step; other >= 0 && other < size; other += step) {
      if (Math.abs(Link.source(union[other]) - Link.source(union[k])) > 1) {
        break;
      }
      if (accepted[other] && Math.abs(Link.target(union[other]) - Link.target(union[k])) <= 1) {
        return true;
      }
    }
    return false;
  }

  private int countUnalignedWords(int k) {
    return (sourceAligned[Link.source(union[k])] ? 0 : 1)
        + (targetAligned[Link.target(union[k])] ? 0 : 1);
  }

  private void accept(int k) {
    accepted[k] = true;
    sourceAligned[Link.source(union[k])] = true;
    targetAligned[Link.target(union[k])] = true;
  }
}
