package org.tolkmt.eval;

import java.util.regex.Pattern;

/** Tercom's normalization with Asian support, as sacreBLEU applies it. Kana stay unsplit. */
final class TercomNormalizer {
  private static final Pattern POSSESSIVE = Pattern.compile("'s(?=[ \\p{Punct}&&[^-'.,]])");
  private static final Pattern IDEOGRAPH_OR_WIDE_PUNCTUATION =
      Pattern.compile(
          "[\\x{2e80}-\\x{2eff}\\x{31c0}-\\x{31ef}\\x{3200}-\\x{4dbf}\\x{4e00}-\\x{9fff}"
              + "\\x{f900}-\\x{faff}\\x{fe30}-\\x{fe4f}"
              + "、。〈-】〔-〟・！＂（），．：；？｡-･]");

  private TercomNormalizer() {}

  static String addSpaces(String line) {
    String text = " " + Tokenizer13a.unescapeXml(line.replace("\n-", "").replace('\n', ' ')) + " ";
    String spaced = Tokenizer13a.splitPunctuation(POSSESSIVE.matcher(text).replaceAll(" 's"));
    return IDEOGRAPH_OR_WIDE_PUNCTUATION.matcher(spaced).replaceAll(" $0 ");
  }
}
