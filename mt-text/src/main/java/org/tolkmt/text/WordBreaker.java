package org.tolkmt.text;

import com.ibm.icu.text.BreakIterator;
import com.ibm.icu.util.ULocale;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import org.tolkmt.core.corpus.Placeholders;

/// Splits text without spaces at Unicode word boundaries (UAX #29); ICU uses a dictionary for
/// Chinese, Japanese and Thai. Clitics are split off; URLs, email addresses and hyphenated words
/// are not split.
final class WordBreaker {
  /// Languages that are split after an apostrophe (elision): l'amitié.
  private static final Set<String> ELIDING = Set.of("ca", "fr", "ga", "it", "oc");

  /// Languages that are split before an apostrophe (clitic or suffix): John's, Ankara'da.
  private static final Set<String> SUFFIXING = Set.of("en", "tr");

  /// The start of the Thai block. No script below it needs dictionary-based segmentation.
  private static final char FIRST_UNSPACED = 0x0e00;

  private static final ThreadLocal<BreakIterator> BOUNDARIES =
      ThreadLocal.withInitial(() -> BreakIterator.getWordInstance(ULocale.ROOT));

  void split(String chunk, Locale language, List<String> tokens) {
    if (isPlainWord(chunk)) {
      tokens.add(chunk);
      return;
    }
    int consumed = 0;
    if (chunk.contains("@") || chunk.contains("://") || chunk.contains("www.")) {
      for (Matcher address = Placeholders.URL_OR_EMAIL.matcher(chunk);
          address.find();
          consumed = address.end()) {
        splitWords(chunk.substring(consumed, address.start()), language, tokens);
        tokens.add(address.group());
      }
    }
    splitWords(chunk.substring(consumed), language, tokens);
  }

  private static boolean isPlainWord(String chunk) {
    for (int i = 0; i < chunk.length(); i++) {
      char c = chunk.charAt(i);
      if (c >= FIRST_UNSPACED || !Character.isAlphabetic(c)) {
        return false;
      }
    }
    return true;
  }

  private static void splitWords(String text, Locale language, List<String> tokens) {
    BreakIterator boundaries = BOUNDARIES.get();
    boundaries.setText(text);
    int start = 0;
    for (int end = boundaries.next(); end != BreakIterator.DONE; end = boundaries.next()) {
      if (!isInsideWord(text, end) && !isInnerHyphen(text, end) && !isInnerHyphen(text, end - 1)) {
        splitClitics(text.substring(start, end), language.getLanguage(), tokens);
        start = end;
      }
    }
  }

  /// Whether `offset` is between two letters or digits. ICU puts a boundary between Hangul and
  /// adjacent digits or Latin letters; this suppresses it.
  private static boolean isInsideWord(String text, int offset) {
    return offset < text.length()
        && isSpacedWordPart(text.codePointBefore(offset))
        && isSpacedWordPart(text.codePointAt(offset));
  }

  private static boolean isInnerHyphen(String text, int offset) {
    return offset > 0
        && offset + 1 < text.length()
        && text.charAt(offset) == '-'
        && isSpacedWordPart(text.codePointBefore(offset))
        && isSpacedWordPart(text.codePointAt(offset + 1));
  }

  private static boolean isSpacedWordPart(int c) {
    return (Character.isAlphabetic(c) || Character.isDigit(c)) && !Spacing.isUnspaced(c);
  }

  private static void splitClitics(String word, String language, List<String> tokens) {
    int start = 0;
    for (int i = 1; i + 1 < word.length(); i++) {
      if (Spacing.isApostrophe(word.charAt(i)) && Character.isLetter(word.charAt(i + 1))) {
        int splitOffset =
            ELIDING.contains(language) ? i + 1 : SUFFIXING.contains(language) ? i : start;
        if (splitOffset > start) {
          tokens.add(word.substring(start, splitOffset));
          start = splitOffset;
        }
      }
    }
    tokens.add(word.substring(start));
  }
}
