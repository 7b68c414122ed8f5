package org.tolkmt.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import org.tolkmt.api.text.DetokenizedText;
import org.tolkmt.api.text.Token;

/// Encodes and restores the spacing between tokens.
///
/// Default rules predict the spacing: no space before a comma, after an opening bracket or between
/// Chinese words. Where the text differs, a token carries a marker on that side: `￭` for no space,
/// `▁` for a space. Detokenization is therefore lossless, and a translation model learns
/// conventions such as the French space before a question mark as ordinary tokens.
///
/// The markers are not reserved: a token that starts or ends with a marker character is marked on
/// both sides.
final class Spacing {
  private static final char JOINED = '￭';
  private static final char SPACED = '▁';
  private static final char UNMARKED = ' ';
  private static final String CLOSERS = ".,;:!?%…।॥،؛؟۔";
  private static final String OPENERS = "¿¡$£";

  private static final Set<Character.UnicodeScript> UNSPACED_SCRIPTS =
      Set.of(
          Character.UnicodeScript.HAN,
          Character.UnicodeScript.HIRAGANA,
          Character.UnicodeScript.KATAKANA,
          Character.UnicodeScript.THAI,
          Character.UnicodeScript.LAO,
          Character.UnicodeScript.KHMER,
          Character.UnicodeScript.MYANMAR,
          Character.UnicodeScript.TIBETAN);

  private Spacing() {}

  /// A token parsed into its text and its left and right markers.
  private static final class MarkedToken {
    final String text;
    char left = UNMARKED;
    char right = UNMARKED;

    /// The offset of `text` in the joined string.
    int offset;

    MarkedToken(String text) {
      this.text = text;
    }

    static MarkedToken parse(String marked) {
      int start = marked.length() > 1 && isMarker(marked.charAt(0)) ? 1 : 0;
      int last = marked.length() - 1;
      int end = last > start && isMarker(marked.charAt(last)) ? last : last + 1;
      MarkedToken token = new MarkedToken(marked.substring(start, end));
      token.left = start > 0 ? marked.charAt(0) : UNMARKED;
      token.right = end == last ? marked.charAt(last) : UNMARKED;
      return token;
    }

    int first() {
      return text.codePointAt(0);
    }

    int last() {
      return text.codePointBefore(text.length());
    }

    boolean isWord() {
      return Character.isLetterOrDigit(first());
    }

    boolean closes() {
      if (text.length() > 1) {
        return isApostrophe(first());
      }
      int type = Character.getType(first());
      return type == Character.END_PUNCTUATION
          || type == Character.FINAL_QUOTE_PUNCTUATION
          || (type == Character.OTHER_PUNCTUATION && CLOSERS.contains(text));
    }

    /// Whether no space follows by default. An opening quote with a left join marker is a German
    /// closing quote.
    boolean opens() {
      if (text.length() > 1) {
        return isApostrophe(last());
      }
      int type = Character.getType(first());
      return left != JOINED
          && (type == Character.START_PUNCTUATION
              || type == Character.INITIAL_QUOTE_PUNCTUATION
              || OPENERS.contains(text));
    }

    @Override
    public String toString() {
      String marked = left == UNMARKED ? text : left + text;
      return right == UNMARKED ? marked : marked + right;
    }
  }

  /// Returns `texts` with markers wherever the default rules differ from `afterSpace`. If
  /// `startsJoined`, the first token gets a join marker on its left.
  static List<String> mark(List<String> texts, BitSet afterSpace, boolean startsJoined) {
    MarkedToken[] tokens = new MarkedToken[texts.size()];
    Arrays.setAll(tokens, i -> new MarkedToken(texts.get(i)));
    boolean unspacedText = isMostlyUnspaced(tokens);
    for (int i = 0; i < tokens.length; i++) {
      MarkedToken token = tokens[i];
      if (isMarker(token.first()) || isMarker(token.last())) {
        token.left = getMarker(afterSpace.get(i));
        token.right = getMarker(i + 1 == tokens.length || afterSpace.get(i + 1));
      }
      if (i > 0 && hasSpace(tokens[i - 1], token, unspacedText) != afterSpace.get(i)) {
        markGap(tokens[i - 1], token, afterSpace.get(i));
      }
    }
    if (startsJoined) {
      tokens[0].left = JOINED;
    }
    String[] marked = new String[tokens.length];
    for (int i = 0; i < tokens.length; i++) {
      marked[i] = tokens[i].toString();
    }
    return Arrays.asList(marked);
  }

  /// Marks the gap between two tokens. Prefers the punctuation token, so that each word keeps a
  /// single form.
  private static void markGap(MarkedToken before, MarkedToken after, boolean space) {
    boolean onBefore =
        space
            ? before.opens() && !after.closes()
            : !before.isWord() && (after.isWord() || after.opens());
    if (onBefore) {
      before.right = getMarker(space);
    } else {
      after.left = getMarker(space);
    }
  }

  static DetokenizedText detokenize(List<Token> tokens) {
    MarkedToken[] parsed = parseAll(Token.getTexts(tokens));
    String text = join(parsed);
    List<Token> outputTokens = new ArrayList<>(parsed.length);
    for (int i = 0; i < parsed.length; i++) {
      int start = parsed[i].offset;
      outputTokens.add(tokens.get(i).withRange(start, start + parsed[i].text.length()));
    }
    return new DetokenizedText(text, outputTokens);
  }

  static String detokenizeStrings(List<String> tokens) {
    return join(parseAll(tokens));
  }

  private static MarkedToken[] parseAll(List<String> marked) {
    MarkedToken[] tokens = new MarkedToken[marked.size()];
    Arrays.setAll(tokens, i -> MarkedToken.parse(marked.get(i)));
    return tokens;
  }

  /// Joins `tokens` and sets their offsets.
  private static String join(MarkedToken[] tokens) {
    boolean unspacedText = isMostlyUnspaced(tokens);
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < tokens.length; i++) {
      if (i > 0 && hasSpace(tokens[i - 1], tokens[i], unspacedText)) {
        text.append(' ');
      }
      tokens[i].offset = text.length();
      text.append(tokens[i].text);
    }
    return text.toString();
  }

  private static boolean hasSpace(MarkedToken before, MarkedToken after, boolean unspacedText) {
    if (before.right != UNMARKED || after.left != UNMARKED) {
      return before.right != JOINED && after.left != JOINED;
    }
    // Japanese text has no space next to a Latin word or a number, but English text has spaces
    // around a Japanese word.
    boolean joined =
        unspacedText
            ? isUnspaced(before.last()) || isUnspaced(after.first())
            : isUnspaced(before.last()) && isUnspaced(after.first());
    return !joined && !before.opens() && !after.closes();
  }

  private static boolean isMostlyUnspaced(MarkedToken[] tokens) {
    int balance = 0;
    for (MarkedToken token : tokens) {
      balance += isUnspaced(token.first()) ? 1 : Character.isLetter(token.first()) ? -1 : 0;
    }
    return balance >= 0;
  }

  /// Whether the code point `c` belongs to a script without spaces between words.
  static boolean isUnspaced(int c) {
    if (c < 0x0e00) {
      return false;
    }
    boolean wide = (c >= 0x3000 && c <= 0x30ff) || (c >= 0xff00 && c <= 0xff9f);
    return wide || UNSPACED_SCRIPTS.contains(Character.UnicodeScript.of(c));
  }

  static boolean isApostrophe(int c) {
    return c == '\'' || c == '’';
  }

  private static boolean isMarker(int c) {
    return c == JOINED || c == SPACED;
  }

  private static char getMarker(boolean space) {
    return space ? SPACED : JOINED;
  }

  /// Returns `word` with a join marker on its left.
  static String addJoinMarker(String word) {
    return JOINED + word;
  }
}
