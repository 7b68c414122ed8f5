package org.tolkmt.neural.network;

import java.util.List;
import java.util.stream.IntStream;
import org.tolkmt.api.text.Vocabulary;

/// Maps words to a network's symbol ids, reserving [#END] and [#UNKNOWN].
public record NetworkVocabulary(Vocabulary words) {
  /// The end-of-sentence symbol, also used as the start symbol and for padding.
  public static final int END = 0;

  public static final int UNKNOWN = 1;

  /// The maximum sequence length, including [#END].
  public static final int MAX_LENGTH = 512;

  private static final int FIRST_WORD_ID = 2;

  public int size() {
    return FIRST_WORD_ID + words.size();
  }

  public int encode(String word) {
    int id = words.id(word);
    return id == Vocabulary.UNKNOWN ? UNKNOWN : FIRST_WORD_ID + id;
  }

  /// Returns the symbols of `sentence`, followed by [#END].
  public int[] encode(List<String> sentence) {
    return IntStream.concat(sentence.stream().mapToInt(this::encode), IntStream.of(END)).toArray();
  }

  public String getWord(int symbol) {
    return words.word(symbol - FIRST_WORD_ID);
  }
}
