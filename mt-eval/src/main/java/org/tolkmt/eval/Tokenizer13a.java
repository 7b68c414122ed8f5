package org.tolkmt.eval;

/// The tokenizer of NIST's mteval-v13a, the standard for published BLEU scores.
final class Tokenizer13a {
  private Tokenizer13a() {}

  /** Puts spaces around punctuation, but not inside words with ' or -, nor inside numbers. */
  static String addSpaces(String line) {
    String text = unescapeXml(line.replace("<skipped>", "").replace("-\n", ""));
    return splitPunctuation(" " + text + " ");
  }

  static String unescapeXml(String text) {
    return text.replace("&quot;", "\"")
        .replace("&amp;", "&")
        .replace("&lt;", "<")
        .replace("&gt;", ">");
  }

  /// Applies only the punctuation rules. For periods and commas, both ends of `text` count as
  /// digits.
  static String splitPunctuation(String text) {
    StringBuilder spaced = new StringBuilder(text.length() + 16);
    boolean previousWasSplit = false;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      boolean split = c == '-' ? isDigit(text, i - 1) : c != '\'' && isPunctuation(c);
      if (c == '.' || c == ',') {
        // The original's regex matches cannot overlap, so in a sequence of periods it tests the
        // left context of every second one. This matters only if a digit follows the sequence.
        boolean afterNonDigit = i > 0 && !isDigit(text, i - 1) && !previousWasSplit;
        split = afterNonDigit || (i + 1 < text.length() && !isDigit(text, i + 1));
        previousWasSplit = afterNonDigit;
      } else {
        previousWasSplit = false;
      }
      if (split) {
        spaced.append(' ').append(c).append(' ');
      } else {
        spaced.append(c);
      }
    }
    return spaced.toString();
  }

  private static boolean isDigit(String text, int index) {
    return index >= 0
        && index < text.length()
        && text.charAt(index) >= '0'
        && text.charAt(index) <= '9';
  }

  /// Returns whether `c` is ASCII punctuation or an ASCII symbol.
  static boolean isPunctuation(char c) {
    return c > ' ' && c <= '~' && !Character.isLetterOrDigit(c);
  }
}
