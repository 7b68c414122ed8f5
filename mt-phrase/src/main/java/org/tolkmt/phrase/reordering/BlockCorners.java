package org.tolkmt.phrase.reordering;

import java.util.Arrays;
import org.tolkmt.api.align.Link;
import org.tolkmt.api.align.SentencePair;

/// The corners of all span pairs (blocks) consistent with the alignment, computed in quadratic
/// time.
final class BlockCorners implements Corners {
  private final int sourceLength;
  private final int targetLength;

  /// For each cell of the alignment matrix, one bit per corner type.
  private final byte[] cells;

  /// Prefix sums: the number of links of the source words before each position.
  private final int[] linksBefore;

  BlockCorners(SentencePair pair) {
    sourceLength = pair.source().length;
    targetLength = pair.target().length;
    cells = new byte[sourceLength * targetLength];
    linksBefore = new int[sourceLength + 1];
    int[] links = new int[targetLength];
    int[] lowest = new int[targetLength];
    int[] highest = new int[targetLength];
    Arrays.fill(lowest, sourceLength);
    Arrays.fill(highest, -1);
    for (int link : pair.links()) {
      int j = Link.target(link);
      linksBefore[Link.source(link) + 1]++;
      links[j]++;
      lowest[j] = Math.min(lowest[j], Link.source(link));
      highest[j] = Math.max(highest[j], Link.source(link));
    }
    for (int i = 0; i < sourceLength; i++) {
      linksBefore[i + 1] += linksBefore[i];
    }
    for (int first = 0; first < targetLength; first++) {
      for (int last = first, linkCount = 0, low = sourceLength, high = -1;
          last < targetLength;
          last++) {
        linkCount += links[last];
        low = Math.min(low, lowest[last]);
        high = Math.max(high, highest[last]);
        // The block is consistent if its source span and its target span have equal link counts.
        if (linkCount > 0 && linksBefore[high + 1] - linksBefore[low] == linkCount) {
          markCorners(0, low, -1, first, last);
          markCorners(SOURCE_END, high, 1, first, last);
        }
      }
    }
  }

  /// Marks the corners at the source position `boundary`, and at the adjacent unaligned positions
  /// in `direction`.
  private void markCorners(int cornerType, int boundary, int direction, int first, int last) {
    for (int i = boundary;
        i == boundary || (i >= 0 && i < sourceLength && linksBefore[i + 1] == linksBefore[i]);
        i += direction) {
      cells[i * targetLength + first] |= (byte) (1 << cornerType);
      cells[i * targetLength + last] |= (byte) (1 << (cornerType | TARGET_END));
    }
  }

  @Override
  public boolean isCorner(int cornerType, int i, int j) {
    return i >= 0
        && i < sourceLength
        && j >= 0
        && j < targetLength
        && (cells[i * targetLength + j] >> cornerType & 1) != 0;
  }
}
