package org.tolkmt.documents;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/// Masks the Markdown that Okapi's filter would corrupt: it decodes entities and translates
/// reference labels. Each such string is replaced by a placeholder, an index between two Unicode
/// noncharacters, until [#unmask] restores it.
final class MarkdownMask {
  /// The regular expression of a placeholder. Group 1 is an index into `maskedStrings`.
  static final String PLACEHOLDER = "\uFDD0(\\d+)\uFDD1";

  private static final Pattern DEFINITION =
      Pattern.compile("^ {0,3}\\[([^\\[\\]^\n]{1,999}+)]:.*", Pattern.MULTILINE);

  /** Entities, GitHub's alerts, the ids of headings, and the noncharacters themselves. */
  private static final Pattern OPAQUE =
      Pattern.compile(
          "[\uFDD0\uFDD1]|&#?\\w{1,32};|\\[![A-Z]+]|\\{#[-\\w]+}|(?m:"
              + DEFINITION.pattern()
              + ")");

  private static final Pattern REFERENCE =
      Pattern.compile("\\[([^\\[\\]]{1,999}+)](?:\\[([^\\[\\]]{0,999}+)]|(?!\\())");
  private static final Pattern MASKED_LINK =
      Pattern.compile("\\[([^\\[\\]]{0,9999}+)]\\(" + PLACEHOLDER + "\\)");

  private final List<String> maskedStrings = new ArrayList<>();

  /// Masks `page`. Reference links become inline links, so that their text is translated and their
  /// labels are preserved.
  String mask(String page) {
    Set<String> labels =
        DEFINITION
            .matcher(page)
            .results()
            .map(match -> match.group(1).toLowerCase(Locale.ROOT))
            .collect(Collectors.toSet());
    return replace(
        REFERENCE,
        replace(OPAQUE, page, match -> addPlaceholder(match.group())),
        match ->
            labels.contains(unmask(getLabel(match)).toLowerCase(Locale.ROOT))
                ? "[" + match.group(1) + "](" + addPlaceholder(match.group()) + ")"
                : match.group());
  }

  String unmask(String page) {
    String references =
        replace(
            MASKED_LINK,
            page,
            link -> {
              Matcher original =
                  REFERENCE.matcher(maskedStrings.get(Integer.parseInt(link.group(2))));
              if (!original.matches()) {
                return link.group();
              }
              return original.group(1).equals(link.group(1))
                  ? original.group()
                  : "[" + link.group(1) + "][" + getLabel(original) + "]";
            });
    return replace(
        Pattern.compile(PLACEHOLDER),
        references,
        match -> maskedStrings.get(Integer.parseInt(match.group(1))));
  }

  private static String getLabel(MatchResult reference) {
    return reference.group(2) == null || reference.group(2).isEmpty()
        ? reference.group(1)
        : reference.group(2);
  }

  private String addPlaceholder(String text) {
    maskedStrings.add(text);
    return "\uFDD0" + (maskedStrings.size() - 1) + "\uFDD1";
  }

  private static String replace(
      Pattern pattern, String text, Function<MatchResult, String> replacement) {
    return pattern
        .matcher(text)
        .replaceAll(match -> Matcher.quoteReplacement(replacement.apply(match)));
  }
}
