package org.tolkmt.eval;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.tolkmt.core.corpus.WhiteSpace;

/// sacreBLEU's tokenizers.
final class BleuTokenizers {
  static final List<String> NAMES =
      List.of(TokenizerSetting.AUTO, "13a", "intl", "zh", "char", "none");

  private static final Pattern AFTER_NON_NUMBER = Pattern.compile("(\\P{N})(\\p{P})");
  private static final Pattern BEFORE_NON_NUMBER = Pattern.compile("(\\p{P})(\\P{N})");
  private static final Pattern SYMBOL = Pattern.compile("\\p{S}");

  /// The inclusive bounds of the ranges that `zh` splits into characters. The first range
  /// reproduces a bug in sacreBLEU, on which published scores depend.
  private static final int[] CHINESE = {
    0x2001, 0x2a6d, 0x2e80, 0x2fdf, 0x2ff0, 0x303f, 0x3100, 0x312f, 0x31a0, 0x31ef, 0x3200, 0x4db5,
    0x4e00, 0x9fbb, 0xf900, 0xfa2d, 0xfa30, 0xfa6a, 0xfa70, 0xfad9, 0xfe10, 0xfe1f, 0xfe30, 0xfe4f,
    0xff00, 0xffef
  };

  private BleuTokenizers() {}

  static long[] tokenize(String name, String line) {
    return switch (name) {
      case "13a" -> TokenHashes.hashWords(Tokenizer13a.addSpaces(line));
      case "intl" -> TokenHashes.hashWords(spaceInternational(strip(line, false)));
      case "zh" -> TokenHashes.hashWords(spaceChinese(strip(line, true)));
      case "char" -> TokenHashes.hashCharacters(line);
      default -> TokenHashes.hashWords(line);
    };
  }

  private static String spaceInternational(String text) {
    String spaced = AFTER_NON_NUMBER.matcher(text).replaceAll("$1 $2 ");
    return SYMBOL
        .matcher(BEFORE_NON_NUMBER.matcher(spaced).replaceAll(" $1 $2"))
        .replaceAll(" $0 ");
  }

  private static String spaceChinese(String text) {
    StringBuilder spaced = new StringBuilder(3 * text.length());
    for (int i = 0; i < text.length(); i++) {
      int rangeIndex = Arrays.binarySearch(CHINESE, text.charAt(i));
      String gap = rangeIndex >= 0 || rangeIndex % 2 == 0 ? " " : "";
      spaced.append(gap).append(text.charAt(i)).append(gap);
    }
    return Tokenizer13a.splitPunctuation(spaced.toString());
  }

  /// Strips trailing and optionally leading white space, which would count as an adjacent
  /// non-digit.
  private static String strip(String line, boolean stripLeading) {
    int start = 0;
    int end = line.length();
    while (end > 0 && WhiteSpace.isUnicodeSpace(line.charAt(end - 1))) {
      end--;
    }
    while (stripLeading && start < end && WhiteSpace.isUnicodeSpace(line.charAt(start))) {
      start++;
    }
    return line.substring(start, end);
  }
}
