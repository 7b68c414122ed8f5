package org.tolkmt.core.io;

import static java.util.stream.Collectors.toMap;

import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.tolkmt.api.text.Tokenizer;

/** The subtags of a BCP 47 tag or a POSIX locale name. A missing subtag is empty. */
record LanguageTag(String language, String script, String region) {
  /** ISO 15924 codes by their names in gettext's modifiers, .NET's tags and column headings. */
  static final Map<String, String> SCRIPTS_BY_NAME =
      Map.of(
          "latin", "Latn",
          "cyrillic", "Cyrl",
          "arabic", "Arab",
          "devanagari", "Deva",
          "simplified", "Hans",
          "traditional", "Hant",
          "chs", "Hans",
          "cht", "Hant");

  /**
   * The likely scripts of languages that have several, after the Unicode CLDR. The JDK has no API
   * for this data.
   */
  private static final Map<String, String> LIKELY_SCRIPTS =
      Map.of(
              "Arab", "az-IQ az-IR ha-CM ha-SD kk-AF kk-CN kk-IR ks ky-CN pa-PK sd tg-PK ug uz-AF",
              "Cyrl", "az-RU kk ky mn sr tg ug-KZ uz-CN",
              "Deva", "hi kok sd-IN",
              "Guru", "pa",
              "Hans", "yue-CN zh",
              "Hant", "yue zh-HK zh-MO zh-TW",
              "Latn", "az bs ff ha kxv sr-ME sr-RO sr-TR uz",
              "Mong", "mn-CN",
              "Tfng", "shi",
              "Vaii", "vai")
          .entrySet()
          .stream()
          .flatMap(entry ->
              Stream.of(entry.getValue().split(" ", -1)).map(tag -> Map.entry(tag, entry.getKey())))
          .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));

  private static final Map<String, String> ALPHA2_BY_ALPHA3 =
      Stream.of(Locale.getISOLanguages())
          .map(Locale::of)
          .collect(toMap(Locale::getISO3Language, Locale::getLanguage, (first, _) -> first));

  /** The scripts of all other languages. A holder class, since listing the locales is slow. */
  private static final class JdkScripts {
    static final Map<String, String> BY_LANGUAGE =
        Locale.availableLocales()
            .filter(locale -> !locale.getScript().isEmpty())
            .collect(
                toMap(
                    Locale::getLanguage,
                    Locale::getScript,
                    (first, second) -> first.equals(second) ? first : ""));
  }

  /** Parses {@code zh-Hant-TW}, {@code zho_Hant}, {@code zh-CHT} or {@code sr_RS.UTF-8@latin}. */
  static LanguageTag parse(String tag) {
    String lowercase = tag.strip().toLowerCase(Locale.ROOT);
    String scriptName = lowercase.replaceFirst(".*[-_@]", "");
    Locale locale =
        Tokenizer.locale(lowercase.replaceFirst("(\\.(utf|iso)[-\\d]+)?(@\\w+|[-_]ch[st])?$", ""));
    return new LanguageTag(
        ALPHA2_BY_ALPHA3.getOrDefault(locale.getLanguage(), locale.getLanguage()),
        SCRIPTS_BY_NAME.getOrDefault(scriptName, getKnownScript(locale)),
        locale.getCountry());
  }

  /** Ignores a four-letter subtag that is no ISO 15924 code, as in the heading {@code de_text}. */
  private static String getKnownScript(Locale locale) {
    String script = locale.getScript();
    return script.equals(locale.getDisplayScript(Locale.ENGLISH)) ? "" : script;
  }

  boolean isBare() {
    return script.isEmpty() && region.isEmpty();
  }

  boolean hasSameLanguage(LanguageTag other) {
    return !language.isEmpty() && language.equals(other.language);
  }

  /** Whether the languages are equal, and the scripts too where both are known. */
  boolean matches(LanguageTag other) {
    if (!hasSameLanguage(other)) {
      return false;
    }
    if (script.equals(other.script) && !LIKELY_SCRIPTS.containsKey(language)) {
      return true;
    }
    String ownScript = inferScript();
    String otherScript = other.inferScript();
    return ownScript.isEmpty() || otherScript.isEmpty() || ownScript.equals(otherScript);
  }

  private String inferScript() {
    if (!script.isEmpty()) {
      // Korean is tagged both as Hangul and as Kore, which is Hangul with Han.
      return script.equals("Hang") ? "Kore" : script;
    }
    String likely =
        LIKELY_SCRIPTS.getOrDefault(language + "-" + region, LIKELY_SCRIPTS.get(language));
    return likely != null ? likely : JdkScripts.BY_LANGUAGE.getOrDefault(language, "");
  }

  @Override
  public String toString() {
    return String.join(
        "-", Stream.of(language, script, region).filter(subtag -> !subtag.isEmpty()).toList());
  }
}
