package org.tolkmt.core.corpus;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/// Splits pre-tokenised text at white space.
public final class WhiteSpace {
  /// By byte value, 0 for ASCII white space and 1 otherwise.
  private static final int[] IN_WORD =
      IntStream.range(0, 256).map(c -> isAsciiSpace(c) ? 0 : 1).toArray();

  private WhiteSpace() {}

  /// Splits at ASCII white space alone, as Moses, fast_align and KenLM do.
  public static List<String> split(String text) {
    return split(text, WhiteSpace::isAsciiSpace);
  }

  private static boolean isAsciiSpace(int c) {
    return c <= ' ' && (c == ' ' || (c >= '\t' && c <= '\r'));
  }

  /// Returns the non-empty substrings between the characters that match `isSpace`.
  public static List<String> split(String text, IntPredicate isSpace) {
    List<String> words = new ArrayList<>();
    int start = 0;
    for (int i = 0; i <= text.length(); i++) {
      if (i == text.length() || isSpace.test(text.charAt(i))) {
        if (i > start) {
          words.add(text.substring(start, i));
        }
        start = i + 1;
      }
    }
    return words;
  }

  /// Returns whether `c` is Unicode white space. [Character#isWhitespace(int)] excludes no-break
  /// spaces.
  public static boolean isUnicodeSpace(int c) {
    return (c <= ' ' || c >= 0x85)
        && (c == 0x85 || Character.isWhitespace(c) || Character.isSpaceChar(c));
  }

  /// Like [#split(String)] on UTF-8 `text`, but stores each token's start and end offset in
  /// `bounds`.
  public static void findWords(byte[] text, IntArrayList bounds) {
    bounds.size(text.length + 1);
    int[] offsets = bounds.elements();
    int count = 0;
    // Branchless, because every token boundary would be mispredicted. count is odd inside a token.
    for (int offset = 0; offset < text.length; offset++) {
      offsets[count] = offset;
      count += (count ^ IN_WORD[text[offset] & 0xff]) & 1;
    }
    offsets[count] = text.length;
    bounds.size(count + (count & 1));
  }
}
