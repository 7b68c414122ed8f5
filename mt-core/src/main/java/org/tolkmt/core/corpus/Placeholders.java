package org.tolkmt.core.corpus;

import java.util.regex.Pattern;
import java.util.stream.Stream;

/// Patterns for placeholders, which translation must copy verbatim. Every quantifier is bounded or
/// possessive, so matching takes linear time.
public final class Placeholders {
  private static final String URL_PART =
      "[-\\w\\p{IsLatin}\\p{M}~/#@$&*+=%|]++|\\([^\\s()]{0,200}+\\)|\\[[^\\s\\[\\]]{0,200}+]|\\{[^\\s{}]{0,200}+}";

  /// An e-mail address, or a URL with balanced brackets and no trailing punctuation.
  public static final Pattern URL_OR_EMAIL =
      Pattern.compile(
          "(?:(?:https?|ftp)://|\\bwww\\.)(?:[.,;:!?']{0,8}+(?:"
              + URL_PART
              + ")){1,200}+"
              + "|(?<![-\\w\\p{IsLatin}.+%])[-\\w\\p{IsLatin}.+%]{1,64}+(?:'[-\\w.]{1,64}+)?@(?:[-\\w\\p{IsLatin}]{1,63}\\.){1,8}\\p{IsLatin}{2,24}\\p{M}*");

  /// An HTML or XML tag. The groups are the slash of an end tag, the name, and the slash of an
  /// empty-element tag. Several bare words, as in `a <b or c> d`, do not match as attributes.
  public static final Pattern TAG =
      Pattern.compile(
          "<(/?)([A-Za-z][-\\w:.]{0,63}+|\\d{1,3})(?=[^<>=]{0,200}+=|\\s*+\\w*+\\s*+/?>)"
              + "(?:\\s++[-\\w:.@]{1,64}+(?:\\s*+=\\s*+(?:\"[^\"]{0,2000}+\"|'[^']{0,2000}+'|[^\\s<>\"']{1,2000}+))?){0,32}+\\s*+(/?)>");

  /// A format specifier of C, Java or Python. Does not match the percent sign in "50%ige".
  private static final String PRINTF =
      "(?:(?<!\\d)|(?=%[sd%](?!\\p{L})))%(?:\\d{1,2}\\$|\\(\\w{1,64}\\))?[-+#0']{0,3}(?:\\d{1,3}|\\*(?:\\d\\$)?)?"
          + "(?:\\.(?:\\d{1,3}|\\*(?:\\d\\$)?))?(?:hh|ll|[hlLjzt])?[diouxXeEfFgGaAcspmr@%]";

  /// A template variable. Nested braces, as in an ICU plural, match as one placeholder.
  private static final String BRACES =
      "\\{\\{\\{?[^{}]{1,200}+}}}?|\\{%[^{}]{1,200}%}|[$%#]\\{[^{}]{1,200}+}|(?<!\\w)\\$[A-Za-z_]\\w{0,63}+"
          + "|\\{[\\p{L}\\w.\\[\\]]{0,64}+(?:[:,!](?:[^{}]{1,200}+|\\{(?:[^{}]{1,200}+|\\{[^{}]{0,64}+}){0,9}+}){0,40}+)?}";

  /// A tag, template variable, format specifier, URL or e-mail address.
  public static final Pattern ANY =
      Pattern.compile(String.join("|", TAG.pattern(), BRACES, PRINTF, URL_OR_EMAIL.pattern()));

  private static final Pattern POSITIONAL =
      Pattern.compile("%(?![{(%]|\\d+\\$).*|\\{([:!].*)?}|<.*", Pattern.DOTALL);

  private Placeholders() {}

  /// A fast prefilter: if it returns false, [#ANY] does not match in `text`.
  public static boolean mayOccurIn(String text) {
    return Stream.of("%", "$", "{", "<", "@", "://", "www.").anyMatch(text::contains);
  }

  /// Returns whether `placeholder` is bound by its position among the others, as `%s` is and `%1$s`
  /// is not.
  public static boolean isPositional(String placeholder) {
    return POSITIONAL.matcher(placeholder).matches();
  }
}
