package org.tolkmt.core.corpus;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/// The escaping and field syntax of Moses' text files.
public final class MosesText {
  /// The field separator.
  public static final String SEPARATOR = "|||";

  /// The ampersand must be first, because the other escapes contain it. KenLM treats NUL as white
  /// space.
  private static final List<Map.Entry<String, String>> ESCAPES =
      List.of(
          Map.entry("&", "&amp;"),
          Map.entry("|", "&#124;"),
          Map.entry("<", "&lt;"),
          Map.entry(">", "&gt;"),
          Map.entry("'", "&apos;"),
          Map.entry("\"", "&quot;"),
          Map.entry("[", "&#91;"),
          Map.entry("]", "&#93;"),
          Map.entry("\0", "&#0;"));

  private MosesText() {}

  public static String escape(String text) {
    String escaped = text;
    for (Map.Entry<String, String> escape : ESCAPES) {
      escaped = escaped.replace(escape.getKey(), escape.getValue());
    }
    return escaped;
  }

  /// Escapes only the vertical bar, for `text` that may already be Moses-escaped.
  public static String escapeBars(String text) {
    return text.replace("|", "&#124;");
  }

  public static String unescape(String text) {
    String unescaped = text;
    for (int i = ESCAPES.size() - 1; i >= 0 && unescaped.indexOf('&') >= 0; i--) {
      unescaped = unescaped.replace(ESCAPES.get(i).getValue(), ESCAPES.get(i).getKey());
    }
    return unescaped;
  }

  /// Splits `line` at [#SEPARATOR], and returns the tokens of each field.
  public static List<List<String>> splitFields(String line) {
    List<String> words = WhiteSpace.split(line);
    List<List<String>> fields = new ArrayList<>();
    int start = 0;
    for (int i = 0; i <= words.size(); i++) {
      if (i == words.size() || words.get(i).equals(SEPARATOR)) {
        fields.add(words.subList(start, i));
        start = i + 1;
      }
    }
    return fields;
  }
}
