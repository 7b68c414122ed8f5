package org.tolkmt.phrase.moses;

import static java.nio.charset.StandardCharsets.UTF_8;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.tolkmt.api.text.Vocabulary;
import org.tolkmt.core.corpus.MosesText;
import org.tolkmt.core.store.ByteWriter;

/// The escaped words of a vocabulary, and the phrase order that sorts table lines bytewise.
public final class EscapedVocabulary {
  /// Each word in UTF-8 with a trailing space. The last entry is the field separator.
  private final byte[][] words;

  private final int[] ranks;

  public EscapedVocabulary(Vocabulary vocabulary, UnaryOperator<String> escape) {
    words = new byte[vocabulary.size() + 1][];
    Arrays.setAll(
        words,
        id ->
            ((id < vocabulary.size() ? escape.apply(vocabulary.word(id)) : MosesText.SEPARATOR)
                    + " ")
                .getBytes(UTF_8));
    int[] order = IntStream.range(0, words.length).toArray();
    IntArrays.quickSort(order, (a, b) -> Arrays.compareUnsigned(words[a], words[b]));
    ranks = new int[words.length];
    for (int rank = 0; rank < order.length; rank++) {
      ranks[order[rank]] = rank;
    }
  }

  /** Writes a phrase and the separator. */
  void write(int[] phrase, ByteWriter out) {
    for (int id : phrase) {
      out.putBytes(words[id]);
    }
    out.putBytes(words[words.length - 1]);
  }

  int compare(int[] a, int[] b) {
    int i = Arrays.mismatch(a, b);
    return i < 0 ? 0 : Integer.compare(getRank(a, i), getRank(b, i));
  }

  /// Returns an unsigned key that is monotonic in the first two words of `phrase`, scaled to 64
  /// bits.
  long computeSortKey(int[] phrase) {
    long size = words.length;
    return (getRank(phrase, 0) * size + getRank(phrase, 1)) * Long.divideUnsigned(-1, size * size);
  }

  private int getRank(int[] phrase, int index) {
    return ranks[index < phrase.length ? phrase[index] : words.length - 1];
  }
}
