package org.tolkmt.eval;

import java.lang.Character.UnicodeScript;
import java.util.List;
import org.tolkmt.core.corpus.WhiteSpace;

/// Detects, from a sample of lines, text whose script needs a dedicated tokenizer.
final class Scripts {
  private static final int SAMPLE_LINE_COUNT = 200;

  /** The start of the Thai block. No script below it is of interest here. */
  private static final int FIRST_CODE_POINT = 0x0e00;

  /** Estimated words per token: near 1 for segmented text, and from 2 up for unsegmented text. */
  private static final double MAX_WORDS_PER_TOKEN = 1.5;

  private Scripts() {}

  /// Returns whether splitting `text` at white space fails to find its words.
  static boolean isUnspaced(List<String> text) {
    String[] sample = sampleLines(text);
    return hasMultiWordTokens(sample) || hasUnspacedSingleTokenLines(sample);
  }

  /// Returns whether most non-blank lines are one token, and most letters are in a script without
  /// spaces. This detects short text, such as UI strings, whose tokens are no longer than words.
  private static boolean hasUnspacedSingleTokenLines(String[] sample) {
    int singleTokenBalance = 0;
    int unspacedLetterBalance = 0;
    for (String line : sample) {
      int tokenCount = WhiteSpace.split(line).size();
      if (tokenCount > 0) {
        singleTokenBalance += tokenCount == 1 ? 1 : -1;
      }
      for (int index = 0; index < line.length(); ) {
        int codePoint = line.codePointAt(index);
        index += Character.charCount(codePoint);
        if (Character.isLetter(codePoint)) {
          unspacedLetterBalance += estimateWordFraction(codePoint) > 0 ? 1 : -1;
        }
      }
    }
    return singleTokenBalance > 0 && unspacedLetterBalance > 0;
  }

  /// Returns whether the estimated words per token exceed `MAX_WORDS_PER_TOKEN`.
  private static boolean hasMultiWordTokens(String[] sample) {
    double wordCount = 0;
    int tokenCount = 0;
    for (String line : sample) {
      double wordsInToken = 0;
      boolean inToken = false;
      for (int index = 0; index <= line.length(); ) {
        int codePoint = index < line.length() ? line.codePointAt(index) : ' ';
        index += Character.charCount(codePoint);
        if (!WhiteSpace.isUnicodeSpace(codePoint)) {
          wordsInToken += estimateWordFraction(codePoint);
          inToken = true;
        } else if (inToken) {
          wordCount += Math.max(1, wordsInToken);
          tokenCount++;
          wordsInToken = 0;
          inToken = false;
        }
      }
    }
    return wordCount > MAX_WORDS_PER_TOKEN * tokenCount;
  }

  /** Whether most letters are Hangul. */
  static boolean isHangul(List<String> text) {
    int balance = 0;
    for (String line : sampleLines(text)) {
      for (int index = 0; index < line.length(); index++) {
        char c = line.charAt(index);
        if (Character.isLetter(c)) {
          balance += c >= FIRST_CODE_POINT && UnicodeScript.of(c) == UnicodeScript.HANGUL ? 1 : -1;
        }
      }
    }
    return balance > 0;
  }

  /** The inverse of the typical word length in a script without spaces, or else 0. */
  private static double estimateWordFraction(int codePoint) {
    if (codePoint < FIRST_CODE_POINT || !Character.isAlphabetic(codePoint)) {
      return 0;
    }
    return switch (UnicodeScript.of(codePoint)) {
      case HAN, YI -> 1 / 2.0;
      case HIRAGANA, KATAKANA -> 1 / 3.0;
      case THAI, LAO, KHMER, MYANMAR, TIBETAN, TAI_THAM, NEW_TAI_LUE, JAVANESE, BALINESE -> 1 / 5.0;
      default -> 0;
    };
  }

  private static String[] sampleLines(List<String> text) {
    String[] sample = new String[Math.min(text.size(), SAMPLE_LINE_COUNT)];
    for (int i = 0; i < sample.length; i++) {
      sample[i] = text.get((int) ((long) i * text.size() / sample.length));
    }
    return sample;
  }
}
