package org.tolkmt.core.io;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.tolkmt.api.text.Tokenizer;

/** Parses column headings such as "text_zh_TW", "German translation" and "Serbian (Latin)". */
final class LanguageHeading {
  /** The maximum outside parentheses. A longer cell is a sentence. */
  private static final int MAX_WORD_COUNT = 3;

  /** Chinese has no space between the script and the language, as in 繁體中文. */
  private static final Pattern SEPARATOR = Pattern.compile("[^\\p{L}\\p{M}]+|(?<=[体體])(?=中文)");

  private static final Pattern PARENTHESIS = Pattern.compile("\\s*[(（][^()（）]*[)）]$");

  private final List<String> words;
  private final List<Locale> displayLocales;

  private LanguageHeading(String heading, List<Locale> displayLocales) {
    words = SEPARATOR.splitAsStream(heading).toList();
    this.displayLocales = displayLocales;
  }

  /**
   * Returns the heading's tag if it names {@code language} in any script and region. Names may be
   * in English or in one of {@code displayLanguages}.
   */
  static Optional<String> parse(String heading, String language, List<String> displayLanguages) {
    LanguageTag requested = LanguageTag.parse(language);
    if (language.isEmpty()) {
      return Optional.empty();
    }
    if (heading.equalsIgnoreCase(language)
        || (heading.matches("[-\\w@]+") && requested.hasSameLanguage(LanguageTag.parse(heading)))) {
      return Optional.of(heading);
    }
    if (SEPARATOR.split(PARENTHESIS.matcher(heading.strip()).replaceFirst(""), -1).length
        > MAX_WORD_COUNT) {
      return Optional.empty();
    }
    List<Locale> displayLocales =
        Stream.concat(Stream.of("en"), displayLanguages.stream()).map(Tokenizer::locale).toList();
    return new LanguageHeading(heading.strip(), displayLocales).findTag(language, requested);
  }

  private Optional<String> findTag(String language, LanguageTag requested) {
    String code = requested.language();
    for (int index = 0; index < Math.min(MAX_WORD_COUNT, words.size()); index++) {
      String word = words.get(index);
      if (word.equalsIgnoreCase(language) || isName(word, requested)) {
        String region = findRegion(words.subList(index + 1, words.size()));
        return Optional.of(
            code.isEmpty() ? language : new LanguageTag(code, findScript(code), region).toString());
      }
    }
    return Optional.empty();
  }

  private boolean isName(String word, LanguageTag requested) {
    return !word.isEmpty()
        && (requested.hasSameLanguage(LanguageTag.parse(word))
            || displayLocales.stream()
                .map(Locale.of(requested.language())::getDisplayLanguage)
                .anyMatch(word::equalsIgnoreCase));
  }

  private String findScript(String language) {
    for (Map.Entry<String, String> script : LanguageTag.SCRIPTS_BY_NAME.entrySet()) {
      Locale locale = Tokenizer.locale(language + "-" + script.getValue());
      Stream<String> displayNames =
          Stream.concat(Stream.of(locale), displayLocales.stream()).map(locale::getDisplayScript);
      if (Stream.concat(Stream.of(script.getKey(), script.getValue()), displayNames)
          .anyMatch(name -> words.stream().anyMatch(name::equalsIgnoreCase))) {
        return script.getValue();
      }
    }
    return "";
  }

  /** Returns the region whose code or name is among {@code qualifiers}; the longest name wins. */
  private String findRegion(List<String> qualifiers) {
    String text = " " + String.join(" ", qualifiers).toLowerCase(Locale.ROOT) + " ";
    return Stream.of(Locale.getISOCountries())
        .filter(_ -> !qualifiers.isEmpty())
        .flatMap(region -> getRegionNames(region).map(name -> Map.entry(name, region)))
        .filter(entry -> text.contains(" " + entry.getKey().toLowerCase(Locale.ROOT) + " "))
        .max(Comparator.comparingInt(entry -> entry.getKey().length()))
        .map(Map.Entry::getValue)
        .orElse("");
  }

  /** The JDK's English name for HK is "Hong Kong SAR China", which headings shorten. */
  private Stream<String> getRegionNames(String region) {
    return Stream.concat(
        Stream.of(region),
        displayLocales.stream()
            .map(Locale.of("", region)::getDisplayCountry)
            .map(name -> name.replace(" SAR China", "")));
  }
}
