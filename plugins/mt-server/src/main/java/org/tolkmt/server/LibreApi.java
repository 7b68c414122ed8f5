package org.tolkmt.server;

import io.javalin.http.HttpStatus;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import org.tolkmt.api.text.Piece;
import org.tolkmt.core.io.LineFormatException;
import org.tolkmt.pipeline.TranslationSystem;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/// The LibreTranslate-compatible endpoints.
record LibreApi(Models models, Limits limits) {
  private static final JsonNodeFactory JSON = JsonNodeFactory.instance;
  private static final int MAX_ALTERNATIVES = 20;

  JsonNode listLanguages() {
    ArrayNode list = JSON.arrayNode();
    for (String tag : models.getLanguages()) {
      ObjectNode language =
          list.addObject()
              .put("code", tag)
              .put("name", Locale.forLanguageTag(tag).getDisplayName(Locale.ENGLISH));
      models.getTargetLanguages(tag).forEach(language.putArray("targets")::add);
    }
    return list;
  }

  JsonNode detect(RequestParameters request) {
    List<LanguageDetector.Detection> detections =
        models
            .getDetector()
            .detect(String.join("\n", request.getStrings("q")), List.copyOf(models.getLanguages()));
    return JSON.arrayNode()
        .addAll(
            detections.stream()
                .filter(
                    detection -> detection.equals(detections.get(0)) || detection.confidence() > 0)
                .map(LibreApi::toJson)
                .toList());
  }

  private static JsonNode toJson(LanguageDetector.Detection detection) {
    return JSON.objectNode()
        .put("confidence", detection.confidence())
        .put("language", detection.language());
  }

  JsonNode translate(RequestParameters request, RequestScheduler.Permit permit) {
    List<String> texts = request.getStrings("q");
    boolean auto = request.getString("source").equalsIgnoreCase("auto");
    String target = models.resolveLanguage(request.getString("target"));
    int alternatives =
        request.get("alternatives").asInt(0) < 0
            ? 0
            : request.getInt("alternatives", 0, 0, MAX_ALTERNATIVES);
    String format = request.getString("format", "");
    if (!List.of("", "text", "html").contains(format)) {
      throw new RequestException(
          HttpStatus.BAD_REQUEST,
          LineFormatException.quote(format) + " format is not supported; choose text or html");
    }
    List<HtmlText> pages = format.equals("html") ? parseHtml(texts, permit) : List.of();
    LanguageDetector.Detection source =
        auto
            ? detectSourceLanguage(pages.isEmpty() ? texts : extractTexts(pages), target)
            : new LanguageDetector.Detection(
                models.resolveLanguage(request.getString("source")), 100);

    List<List<String>> results;
    if (source.language().equals(target) && !models.getTargetLanguages(target).contains(target)) {
      results = texts.stream().map(List::of).toList();
    } else {
      TranslationSystem system =
          models.get(source.language(), target).withGlossary(request.getGlossary());
      results =
          pages.isEmpty()
              ? translateTexts(texts, system, alternatives + 1, permit)
              : translatePages(pages, system, permit);
    }

    boolean isBatch = request.get("q").isArray();
    ObjectNode response = JSON.objectNode();
    response.set(
        "translatedText", mapResults(results, isBatch, ranked -> JSON.stringNode(ranked.get(0))));
    if (auto) {
      response.set("detectedLanguage", mapResults(results, isBatch, ranked -> toJson(source)));
    }
    if (alternatives > 0) {
      response.set(
          "alternatives",
          mapResults(
              results,
              isBatch,
              ranked ->
                  JSON.arrayNode().addAll(ranked.stream().skip(1).map(JSON::stringNode).toList())));
    }
    return response;
  }

  private static JsonNode mapResults(
      List<List<String>> results, boolean isBatch, Function<List<String>, JsonNode> mapper) {
    return isBatch
        ? JSON.arrayNode().addAll(results.stream().map(mapper).toList())
        : mapper.apply(results.get(0));
  }

  private static List<HtmlText> parseHtml(List<String> pages, RequestScheduler.Permit permit) {
    HtmlText.checkTagCount(pages);
    return permit.map(pages, HtmlText::new);
  }

  private static List<String> extractTexts(List<HtmlText> pages) {
    return pages.stream()
        .flatMap(page -> page.getParagraphs().stream())
        .map(HtmlText::toPlainText)
        .toList();
  }

  /// Detects the language of `texts`, among `target` and the languages with a model into `target`.
  private LanguageDetector.Detection detectSourceLanguage(List<String> texts, String target) {
    List<String> sources =
        models.getLanguages().stream()
            .filter(tag -> models.getTargetLanguages(tag).contains(target))
            .toList();
    if (sources.isEmpty()) {
      throw new RequestException(
          HttpStatus.BAD_REQUEST, target + " is not available as a target language");
    }
    return models
        .getDetector()
        .detect(
            String.join("\n", texts),
            Stream.concat(sources.stream(), Stream.of(target)).distinct().toList())
        .get(0);
  }

  private List<List<String>> translateTexts(
      List<String> texts, TranslationSystem system, int count, RequestScheduler.Permit permit) {
    List<PlainText> splitTexts = texts.stream().map(PlainText::new).toList();
    List<String> lines = splitTexts.stream().flatMap(text -> text.getLines().stream()).toList();
    lines.forEach(line -> limits.checkLineLength(line.length()));
    Iterator<List<PlainText.Candidate>> translations =
        permit.map(lines, line -> PlainText.Candidate.of(system.translate(line, count))).iterator();
    return splitTexts.stream().map(text -> text.combineNBest(translations, count)).toList();
  }

  private List<List<String>> translatePages(
      List<HtmlText> pages, TranslationSystem system, RequestScheduler.Permit permit) {
    List<List<Piece>> paragraphs =
        pages.stream().flatMap(page -> page.getParagraphs().stream()).toList();
    paragraphs.forEach(
        paragraph -> limits.checkLineLength(HtmlText.toPlainText(paragraph).length()));
    Iterator<List<Piece>> translations = permit.map(paragraphs, system::translateMarkup).iterator();
    return permit.run(
        () -> pages.stream().map(page -> List.of(page.applyTranslations(translations))).toList());
  }
}
