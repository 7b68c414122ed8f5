package org.tolkmt.pipeline.format;

import org.tolkmt.api.search.FeatureSchema;
import org.tolkmt.api.search.FeatureVector;
import org.tolkmt.api.search.SpanPair;
import org.tolkmt.pipeline.Segmentation;
import org.tolkmt.pipeline.Translation;
import org.tolkmt.pipeline.TranslationSystem;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/// Converts the translations of `system` to JSON, for both the command line and the server.
public record TranslationJson(TranslationSystem system) {
  /// Returns the text, score, tokens, phrases and word alignment of `translation`.
  public ObjectNode of(Translation translation) {
    return of(
        system.segment(translation),
        JsonNodeFactory.instance
            .objectNode()
            .put("text", translation.text())
            .put("score", (float) translation.score()));
  }

  /// Adds the tokens, phrases and word alignment of `segmentation` to `object`, and returns it.
  public static ObjectNode of(Segmentation segmentation, ObjectNode object) {
    segmentation.source().forEach(object.putArray("source_tokens")::add);
    segmentation.target().forEach(object.putArray("target_tokens")::add);
    ArrayNode phrases = object.putArray("phrases");
    for (SpanPair spans : segmentation.phrases()) {
      ObjectNode phrase = phrases.addObject();
      phrase.putArray("source").add(spans.sourceStart()).add(spans.sourceEnd());
      phrase.putArray("target").add(spans.targetStart()).add(spans.targetEnd());
    }
    ArrayNode links = object.putArray("alignment");
    segmentation.links().forEach(link -> links.addArray().add(link.source()).add(link.target()));
    return object;
  }

  /// Returns [#of(Translation)] plus the unweighted feature values.
  public ObjectNode withFeatures(Translation translation) {
    return of(translation).set("features", of(translation.features()));
  }

  /// Returns an object with an array per dense feature and a number per sparse feature.
  public ObjectNode of(FeatureVector vector) {
    ObjectNode features = JsonNodeFactory.instance.objectNode();
    for (FeatureSchema.Entry feature : system.browser().getSchema().entries()) {
      ArrayNode dense = features.putArray(feature.name());
      for (float value : feature.slice(vector).dense()) {
        dense.add(value);
      }
    }
    vector.sparse().forEach(features::put);
    return features;
  }
}
