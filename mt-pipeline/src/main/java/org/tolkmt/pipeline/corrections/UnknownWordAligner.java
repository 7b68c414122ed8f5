package org.tolkmt.pipeline.corrections;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.IntSummaryStatistics;
import org.tolkmt.api.align.Link;
import org.tolkmt.api.text.Phrase;

/// Aligns the out-of-vocabulary words of a sentence pair by their position between aligned words.
public final class UnknownWordAligner {
  private static final int MAX_SPAN_LENGTH = 3;

  private UnknownWordAligner() {}

  /// Returns `links`, extended by aligning each unaligned source span to the unaligned target span
  /// next to its neighbor's aligned position, if either span contains an unknown word.
  public static int[] extendAlignment(Phrase source, Phrase target, int[] links) {
    BitSet sourceAligned = new BitSet();
    BitSet targetAligned = new BitSet();
    for (int link : links) {
      sourceAligned.set(Link.source(link));
      targetAligned.set(Link.target(link));
    }
    sourceAligned.set(source.length());
    targetAligned.set(target.length());
    IntArrayList extended = new IntArrayList(links);
    for (int start = sourceAligned.nextClearBit(0), end;
        start < source.length();
        start = sourceAligned.nextClearBit(end)) {
      end = sourceAligned.nextSetBit(start);
      int after = start == 0 ? 0 : getAlignedPositions(links, start - 1).getMax() + 1;
      int before =
          end == source.length()
              ? target.length() - 1
              : getAlignedPositions(links, end).getMin() - 1;
      int anchor = targetAligned.get(after) ? before : after;
      if (anchor < 0 || targetAligned.get(anchor)) {
        continue;
      }
      int targetStart = targetAligned.previousSetBit(anchor) + 1;
      int targetEnd = targetAligned.nextSetBit(anchor);
      if (Math.max(end - start, targetEnd - targetStart) <= MAX_SPAN_LENGTH
          && (source.slice(start, end).hasUnknownWord()
              || target.slice(targetStart, targetEnd).hasUnknownWord())) {
        targetAligned.set(targetStart, targetEnd);
        for (int k = 0; k < Math.max(end - start, targetEnd - targetStart); k++) {
          extended.add(
              Link.of(Math.min(start + k, end - 1), Math.min(targetStart + k, targetEnd - 1)));
        }
      }
    }
    return extended.intStream().sorted().toArray();
  }

  private static IntSummaryStatistics getAlignedPositions(int[] links, int source) {
    return Arrays.stream(links)
        .filter(link -> Link.source(link) == source)
        .map(Link::target)
        .summaryStatistics();
  }
}
