package org.tolkmt.phrase.table;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.function.IntConsumer;
import org.tolkmt.api.align.Link;
import org.tolkmt.api.phrase.PhraseExtractor;
import org.tolkmt.core.store.ByteReader;
import org.tolkmt.core.store.ByteWriter;

/// One translation of a source phrase, and its serialization. An instance is reused for many
/// entries.
///
/// The serialized form is the target length; each word's id and a bit mask of its aligned source
/// positions; the scores; and the two counts. All fields except the scores are varints.
public final class TableEntry {
  /// Log scores are stored in fixed point, which keeps seven significant digits of any probability.
  private static final double SCORE_UNIT = 0x1p-24;

  /** Natural logarithms, between −128 and 128. */
  public final double[] scores;

  public long targetCount;
  public long pairCount;

  private int length;
  private int[] words = new int[8];
  private long[] linkBits = new long[8];

  public TableEntry(int scoreCount) {
    scores = new double[scoreCount];
  }

  /// Sets the target words and the phrase-internal alignment from a pair of spans.
  public void setSpans(
      int[] target, int[] links, int sourceStart, int sourceEnd, int targetStart, int targetEnd) {
    resize(targetEnd - targetStart);
    for (int j = 0; j < length; j++) {
      words[j] = target[targetStart + j];
      linkBits[j] = 0;
    }
    int found = Arrays.binarySearch(links, Link.of(sourceStart, 0));
    for (int k = found < 0 ? -found - 1 : found;
        k < links.length && Link.source(links[k]) < sourceEnd;
        k++) {
      int j = Link.target(links[k]) - targetStart;
      if (j >= 0 && j < length) {
        linkBits[j] |= 1L << (Link.source(links[k]) - sourceStart);
      }
    }
  }

  /// Returns the scores, followed by the pair count.
  float[] toFloatScores() {
    float[] floats = new float[scores.length + 1];
    for (int i = 0; i < scores.length; i++) {
      floats[i] = (float) scores[i];
    }
    floats[scores.length] = (float) pairCount;
    return floats;
  }

  public int[] target() {
    return Arrays.copyOf(words, length);
  }

  /// Visits the links in order of target position, as Moses lists them.
  public void forEachLink(IntConsumer action) {
    for (int j = 0; j < length; j++) {
      for (long bits = linkBits[j]; bits != 0; bits &= bits - 1) {
        action.accept(Link.of(Long.numberOfTrailingZeros(bits), j));
      }
    }
  }

  int[] links() {
    IntArrayList links = new IntArrayList(length);
    forEachLink(links::add);
    int[] sorted = links.toIntArray();
    Arrays.sort(sorted);
    return sorted;
  }

  /// Returns whether `other`, an entry of the same phrase pair, has the same alignment and scores.
  boolean isSameVariant(TableEntry other) {
    return Arrays.equals(linkBits, 0, length, other.linkBits, 0, length)
        && Arrays.equals(scores, other.scores);
  }

  /// Orders the alignment variants of a phrase pair as Moses does: by count, then lexicographically
  /// by the aligned positions of each target word if `byTarget`, otherwise of each source word.
  static Comparator<TableEntry> byCountAndAlignment(boolean byTarget) {
    return Comparator.<TableEntry>comparingLong(entry -> entry.pairCount)
        .thenComparing(entry -> entry.listAlignedPositions(byTarget), Arrays::compare)
        .thenComparing(entry -> entry.scores, Arrays::compare);
  }

  /// Returns each word's aligned positions, terminated by −1 so that a prefix sorts first.
  private int[] listAlignedPositions(boolean byTarget) {
    IntArrayList lists = new IntArrayList();
    int[] links = links();
    for (int word = 0; word < PhraseExtractor.MAX_LENGTH; word++) {
      for (int link : links) {
        if ((byTarget ? Link.target(link) : Link.source(link)) == word) {
          lists.add(byTarget ? Link.source(link) : Link.target(link));
        }
      }
      lists.add(-1);
    }
    return lists.toIntArray();
  }

  public void write(ByteWriter out) {
    out.putVarLong(length);
    for (int j = 0; j < length; j++) {
      out.putVarLong(words[j]).putVarLong(linkBits[j]);
    }
    for (double score : scores) {
      out.putInt((int) Math.rint(score / SCORE_UNIT));
    }
    out.putVarLong(targetCount).putVarLong(pairCount);
  }

  public TableEntry read(ByteReader in) {
    resize(in.getVarInt());
    for (int j = 0; j < length; j++) {
      words[j] = in.getVarInt();
      linkBits[j] = in.getVarLong();
    }
    for (int i = 0; i < scores.length; i++) {
      scores[i] = in.getInt() * SCORE_UNIT;
    }
    targetCount = in.getVarLong();
    pairCount = in.getVarLong();
    return this;
  }

  private void resize(int newLength) {
    length = newLength;
    if (length > words.length) {
      words = new int[length];
      linkBits = new long[length];
    }
  }

  /// Serializes the source phrase that precedes the entries of a record.
  public static void writeSource(ByteWriter out, int[] words, int start, int end) {
    out.putVarLong(end - start);
    for (int i = start; i < end; i++) {
      out.putVarLong(words[i]);
    }
  }

  public static int[] readSource(ByteReader in) {
    int[] words = new int[in.getVarInt()];
    for (int i = 0; i < words.length; i++) {
      words[i] = in.getVarInt();
    }
    return words;
  }
}
