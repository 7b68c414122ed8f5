package org.tolkmt.server;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Collectors;
import org.tolkmt.api.search.DecoderInput;
import org.tolkmt.api.search.Explanation;
import org.tolkmt.pipeline.Constraints;
import org.tolkmt.pipeline.ModelBrowser;
import org.tolkmt.pipeline.Translation;
import org.tolkmt.pipeline.TranslationSystem;
import org.tolkmt.pipeline.format.TranslationJson;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/// The endpoints that inspect a model. Each request concerns one line of text.
record InspectionApi(Models models, Limits limits) {
  private static final JsonNodeFactory JSON = JsonNodeFactory.instance;
  private static final int MAX_RESULT_COUNT = 100;
  private static final int MAX_ALTERNATIVE_COUNT = 8;

  /// The minimum size of the n-best list that is searched for completions of a partial word.
  private static final int COMPLETION_N_BEST_SIZE = 30;

  private String getLine(RequestParameters parameters, String name) {
    return limits.checkInspectionLength(parameters.getString(name));
  }

  JsonNode getNBest(RequestParameters parameters) {
    TranslationSystem system =
        models.selectSystem(parameters).withForcedSpans(parseForcedSpans(parameters.get("picks")));
    ModelBrowser browser = system.browser();
    TranslationJson serializer = new TranslationJson(system);
    ObjectNode response =
        JSON.objectNode()
            .put("learns", models.isLearningEnabled())
            .set("weights", serializer.of(browser.getWeights()));
    ArrayNode list = response.putArray("n_best");
    for (Translation translation :
        system.translate(
            getLine(parameters, "q"), parameters.getInt("n", 10, 1, MAX_RESULT_COUNT))) {
      ObjectNode object = serializer.withFeatures(translation);
      Iterator<JsonNode> phrases = object.path("phrases").iterator();
      for (Explanation.Step step : browser.explain(translation)) {
        ArrayNode alternatives =
            ((ObjectNode) phrases.next())
                .put("source_text", browser.detokenize(step.source()))
                .putArray("alternatives");
        for (List<String> tokens :
            step.alternatives().stream().limit(MAX_ALTERNATIVE_COUNT).toList()) {
          tokens.forEach(
              alternatives.addObject().put("text", browser.detokenize(tokens)).putArray("tokens")
                  ::add);
        }
      }
      list.add(object);
    }
    return response;
  }

  private List<DecoderInput.ForcedSpan> parseForcedSpans(JsonNode picks) {
    RequestException malformed =
        RequestException.invalid(
            "picks must be a list of objects, each with a phrase's source and an alternative's tokens");
    if (!picks.isMissingNode() && !picks.isArray()) {
      throw malformed;
    }
    List<DecoderInput.ForcedSpan> forced = new ArrayList<>();
    for (JsonNode pick : picks) {
      JsonNode span = pick.path("source");
      if (!span.path(0).isInt()
          || !span.path(1).isInt()
          || !pick.path("tokens").isArray()
          || !pick.path("tokens")
              .valueStream()
              .allMatch(token -> token.isString() && token.stringValue().matches("\\S+"))) {
        throw malformed;
      }
      forced.add(
          new DecoderInput.ForcedSpan(
              span.get(0).intValue(),
              span.get(1).intValue(),
              pick.path("tokens").valueStream().map(JsonNode::stringValue).toList()));
    }
    limits.checkInspectionLength(
        forced.stream().flatMap(span -> span.target().stream()).collect(Collectors.joining()));
    return forced;
  }

  /// Completes the parameter `prefix`. Unless it ends in a space, its last word may be partial.
  JsonNode completePrefix(RequestParameters parameters) {
    TranslationSystem system = models.selectSystem(parameters);
    String line = getLine(parameters, "q");
    String prefix =
        Normalizer.normalize(
                limits.checkInspectionLength(parameters.getString("prefix", "")),
                Normalizer.Form.NFC)
            .replaceAll("(?U)\\s+", " ")
            .stripLeading();
    int count = parameters.getInt("n", 1, 1, MAX_RESULT_COUNT);
    String completeWords = prefix.substring(0, prefix.lastIndexOf(' ') + 1);
    List<Translation> matches =
        completeWords.equals(prefix)
            ? List.of()
            : system
                .translate(
                    line,
                    Constraints.NONE.prefix(completeWords),
                    Math.max(count, COMPLETION_N_BEST_SIZE))
                .stream()
                .filter(translation -> translation.text().startsWith(prefix))
                .limit(count)
                .toList();
    ObjectNode response = JSON.objectNode();
    ArrayNode list = response.putArray("completions");
    (matches.isEmpty() ? system.translate(line, Constraints.NONE.prefix(prefix), count) : matches)
        .forEach(translation ->
            list.addObject()
                .put("text", translation.text())
                .put("score", (float) translation.score()));
    return response;
  }

  JsonNode alignPair(RequestParameters parameters) {
    return TranslationJson.of(
            models
                .selectSystem(parameters)
                .browser()
                .align(getLine(parameters, "q"), getLine(parameters, "translation")),
            JSON.objectNode())
        .without("phrases");
  }

  JsonNode lookUpPhrase(RequestParameters parameters) {
    ObjectNode response = JSON.objectNode();
    ArrayNode list = response.putArray("translations");
    for (ModelBrowser.Entry entry :
        models
            .selectSystem(parameters)
            .browser()
            .findTranslations(
                getLine(parameters, "q"), parameters.getInt("n", 10, 1, MAX_RESULT_COUNT))) {
      entry
          .values()
          .forEach(
              list.addObject()
                      .put("text", entry.text())
                      .put("feature", entry.feature())
                      .put("score", (float) entry.score())
                      .putArray("values")
                  ::add);
    }
    return response;
  }

  JsonNode predictNextWords(RequestParameters parameters) {
    ObjectNode response = JSON.objectNode();
    ArrayNode list = response.putArray("words");
    models
        .selectSystem(parameters)
        .browser()
        .predictNextWords(
            limits.checkInspectionLength(parameters.getString("prefix", "")),
            parameters.getInt("n", 10, 1, MAX_RESULT_COUNT))
        .forEach(next ->
            list.addObject()
                .put("word", next.word())
                .put("probability", (float) next.probability()));
    return response;
  }
}
