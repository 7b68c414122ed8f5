package org.tolkmt.core.io;

import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.tolkmt.api.TolkException;

/** Matches the language tags that users request with those of files and models. */
public final class Languages {
  private Languages() {}

  /**
   * Whether two tags have the same language and script, whatever their regions. A missing script is
   * the likely one, so {@code zh} matches {@code zh-CN} and {@code zh-Hans}, but not {@code zh-TW}.
   */
  public static boolean isSameLanguage(String first, String second) {
    return first.equalsIgnoreCase(second)
        || LanguageTag.parse(first).matches(LanguageTag.parse(second));
  }

  /**
   * Returns the {@code tags} that match {@code requested} best. In order of preference, they are
   * the identical tag, and those of the {@link #isSameLanguage} language and script with the same
   * region, no region or any region. Only a bare language such as {@code zh} then accepts another
   * script.
   */
  public static List<String> findMatches(String requested, Collection<String> tags) {
    LanguageTag request = LanguageTag.parse(requested);
    return Stream.<Predicate<String>>of(
            tag -> tag.replace('_', '-').equalsIgnoreCase(requested.replace('_', '-')),
            tag ->
                isSameLanguage(tag, requested)
                    && LanguageTag.parse(tag).region().equals(request.region()),
            tag -> isSameLanguage(tag, requested) && LanguageTag.parse(tag).region().isEmpty(),
            tag -> isSameLanguage(tag, requested),
            tag -> request.isBare() && request.hasSameLanguage(LanguageTag.parse(tag)))
        .map(criterion -> tags.stream().filter(criterion).toList())
        .filter(matches -> !matches.isEmpty())
        .findFirst()
        .orElse(List.of());
  }

  /**
   * Returns the one of a file's {@code tags} that matches {@code requested} best.
   *
   * @throws TolkException if {@link #findMatches} returns none or several
   */
  public static String selectTag(String requested, Collection<String> tags, Path file) {
    List<String> matches = findMatches(requested, tags);
    if (matches.size() != 1) {
      throw new TolkException(
          file
              + ": "
              + (matches.isEmpty() ? "no text in '" : "several kinds of '")
              + requested
              + "'; its languages are "
              + String.join(", ", tags));
    }
    return matches.getFirst();
  }
}
