package org.tolkmt.server;

import io.javalin.http.HttpStatus;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.tolkmt.api.UsageException;
import org.tolkmt.api.text.Vocabulary;
import org.tolkmt.core.io.Languages;
import org.tolkmt.core.io.LineFormatException;
import org.tolkmt.pipeline.TranslationSystem;

/// The loaded translation systems, indexed by source and target language tag.
final class Models {
  private final Map<String, Map<String, TranslationSystem>> systems = new LinkedHashMap<>();
  private final LanguageDetector detector;
  private final boolean learningEnabled;

  /// Indexes the `loaded` systems. If `learns` is true, clients may add corrections to them.
  Models(List<TranslationSystem> loaded, boolean learningEnabled) {
    this.learningEnabled = learningEnabled;
    Map<String, Vocabulary> vocabularies = new LinkedHashMap<>();
    for (TranslationSystem system : loaded) {
      String source = system.sourceLanguage().toLanguageTag();
      String target = system.targetLanguage().toLanguageTag();
      if (systems
              .computeIfAbsent(source, tag -> new LinkedHashMap<>())
              .put(target, learningEnabled ? system.withLearning() : system)
          != null) {
        throw new UsageException(
            "two models translate from "
                + source
                + " to "
                + target
                + "; serve one, or name other languages in its model.toml");
      }
      systems.putIfAbsent(target, new LinkedHashMap<>());
      vocabularies.computeIfAbsent(source, tag -> system.browser().rankSourceWords());
      vocabularies.computeIfAbsent(target, tag -> system.browser().rankTargetWords());
    }
    detector = new LanguageDetector(vocabularies);
  }

  /// Returns all source and target language tags.
  Set<String> getLanguages() {
    return systems.keySet();
  }

  Set<String> getTargetLanguages(String source) {
    return systems.getOrDefault(source, Map.of()).keySet();
  }

  boolean isLearningEnabled() {
    return learningEnabled;
  }

  LanguageDetector getDetector() {
    return detector;
  }

  /** The loaded tag that best matches a client's {@code code}; of several, the first loaded. */
  String resolveLanguage(String code) {
    return Languages.findMatches(code, getLanguages()).stream()
        .findFirst()
        .orElseThrow(() ->
            new RequestException(
                HttpStatus.BAD_REQUEST,
                LineFormatException.quote(code)
                    + " is not supported; choose from "
                    + String.join(", ", getLanguages())));
  }

  /// Returns the system for a language pair. Equivalent tags, such as `zh-CN` and `zh-Hans`, match.
  TranslationSystem get(String source, String target) {
    return findEquivalents(source, systems)
        .flatMap(byTarget -> findEquivalents(target, byTarget))
        .findFirst()
        .orElseThrow(() ->
            new RequestException(
                HttpStatus.BAD_REQUEST,
                target + " is not available as a target language from " + source));
  }

  /// Returns the values whose keys have the language and script of `tag`, an exact match first.
  private static <T> Stream<T> findEquivalents(String tag, Map<String, T> byTag) {
    return byTag.entrySet().stream()
        .filter(entry -> Languages.isSameLanguage(entry.getKey(), tag))
        .sorted(Comparator.comparing(entry -> !entry.getKey().equals(tag)))
        .map(Map.Entry::getValue);
  }

  /// Returns the system for the language pair of `request`, with the request's glossary. The pair
  /// may be omitted if only one system is loaded.
  TranslationSystem selectSystem(RequestParameters request) {
    List<TranslationSystem> all =
        systems.values().stream().flatMap(each -> each.values().stream()).toList();
    boolean unnamed =
        all.size() == 1
            && request.get("source").isMissingNode()
            && request.get("target").isMissingNode();
    return (unnamed
            ? all.get(0)
            : get(
                resolveLanguage(request.getString("source")),
                resolveLanguage(request.getString("target"))))
        .withGlossary(request.getGlossary());
  }
}
