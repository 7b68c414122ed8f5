package org.tolkmt.eval;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import org.tolkmt.core.corpus.PhraseHash;
import org.tolkmt.core.corpus.WhiteSpace;

/// Tokenizes text into 64-bit hashes, which suffice for counting matches.
final class TokenHashes {
  private TokenHashes() {}

  /// Returns a hash for each token between Unicode white space.
  static long[] hashWords(String text) {
    LongArrayList words = new LongArrayList(text.length() / 4);
    long word = 0;
    for (int i = 0; i <= text.length(); i++) {
      if (i < text.length() && !WhiteSpace.isUnicodeSpace(text.charAt(i))) {
        word = PhraseHash.extend(word, text.charAt(i));
      } else if (word != 0) {
        words.add(word);
        word = 0;
      }
    }
    return words.toLongArray();
  }

  /// Returns the code points of `text` that are not white space.
  static long[] hashCharacters(String text) {
    long[] characters = new long[text.length()];
    int size = 0;
    for (int i = 0; i < text.length(); i += Character.charCount(text.codePointAt(i))) {
      if (!WhiteSpace.isUnicodeSpace(text.codePointAt(i))) {
        characters[size++] = text.codePointAt(i);
      }
    }
    return Arrays.copyOf(characters, size);
  }
}
