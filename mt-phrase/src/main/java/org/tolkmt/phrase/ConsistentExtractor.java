package org.tolkmt.phrase;

import com.google.auto.service.AutoService;
import java.util.Arrays;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.Setting;
import org.tolkmt.api.align.Link;
import org.tolkmt.api.align.SentencePair;
import org.tolkmt.api.phrase.PhraseExtractor;

/// Standard phrase extraction (Och and Ney 2004): every pair of spans that is consistent with the
/// word alignment. Such a pair contains a link, and no word in it is aligned to a word outside.
@AutoService(PhraseExtractor.class)
public final class ConsistentExtractor extends AbstractComponent implements PhraseExtractor {
  private final Setting<Integer> maxLength =
      integer("max-length", 7, 1, MAX_LENGTH, "the maximum phrase length, on either side");

  public ConsistentExtractor() {
    super("consistent", "phrase extraction of all pairs consistent with the word alignment");
  }

  @Override
  public void extract(SentencePair sentences, Sink sink) {
    int limit = maxLength.get();
    AlignedRange source = new AlignedRange(sentences.source().length);
    AlignedRange target = new AlignedRange(sentences.target().length);
    for (int link : sentences.links()) {
      source.add(Link.source(link), Link.target(link));
      target.add(Link.target(link), Link.source(link));
    }
    for (int start = 0; start < source.length(); start++) {
      int first = Integer.MAX_VALUE;
      int last = -1;
      for (int end = start + 1; end <= Math.min(source.length(), start + limit); end++) {
        first = Math.min(first, source.lowest[end - 1]);
        last = Math.max(last, source.highest[end - 1]);
        if (last >= 0 && last - first < limit && target.isAlignedWithin(first, last, start, end)) {
          // Extend the target span over unaligned words at either boundary.
          for (int from = first;
              last - from < limit && (from == first || target.isUnaligned(from));
              from--) {
            for (int to = last; to - from < limit && (to == last || target.isUnaligned(to)); to++) {
              sink.accept(start, end, from, to + 1);
            }
          }
        }
      }
    }
  }

  /// For each word of one side, the lowest and the highest aligned position.
  private static final class AlignedRange {
    final int[] lowest;
    final int[] highest;

    AlignedRange(int length) {
      lowest = new int[length];
      highest = new int[length];
      Arrays.fill(lowest, Integer.MAX_VALUE);
      Arrays.fill(highest, -1);
    }

    int length() {
      return lowest.length;
    }

    void add(int position, int alignedPosition) {
      lowest[position] = Math.min(lowest[position], alignedPosition);
      highest[position] = Math.max(highest[position], alignedPosition);
    }

    boolean isUnaligned(int position) {
      return position >= 0 && position < length() && highest[position] < 0;
    }

    boolean isAlignedWithin(int first, int last, int start, int end) {
      for (int position = first; position <= last; position++) {
        if (lowest[position] < start || highest[position] >= end) {
          return false;
        }
      }
      return true;
    }
  }
}
