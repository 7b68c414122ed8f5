package org.tolkmt.pipeline.format;

import java.util.List;
import java.util.stream.Collectors;
import org.tolkmt.api.search.FeatureSchema;
import org.tolkmt.api.search.FeatureVector;
import org.tolkmt.pipeline.Translation;
import org.tolkmt.pipeline.TranslationSystem;
import tools.jackson.databind.node.ObjectNode;

/** Writes one line's translations as plain text, as a Moses n-best list, or as JSON. */
public final class TranslationFormat {
  private final TranslationJson jsonConverter;
  private final FeatureSchema schema;
  private final boolean nBest;
  private final boolean json;
  private final long lineIndex;

  /// `lineIndex` is 0-based, as in a Moses n-best list.
  public TranslationFormat(TranslationSystem system, long lineIndex, boolean nBest, boolean json) {
    this.lineIndex = lineIndex;
    this.jsonConverter = new TranslationJson(system);
    this.schema = system.browser().getSchema();
    this.nBest = nBest;
    this.json = json;
  }

  /// Returns the output for the n-best list `translations`. Each line ends in a line feed.
  public String format(List<Translation> translations) {
    if (json) {
      return toJson(translations) + "\n";
    }
    return nBest
        ? translations.stream().map(this::toMoses).collect(Collectors.joining("\n", "", "\n"))
        : translations.getFirst().text() + "\n";
  }

  private String toMoses(Translation translation) {
    StringBuilder entry =
        new StringBuilder()
            .append(lineIndex)
            .append(" ||| ")
            .append(escape(translation.text()))
            .append(" |||");
    FeatureVector features = translation.features();
    for (FeatureSchema.Entry feature : schema.entries()) {
      float[] values = feature.slice(features).dense();
      entry.append(values.length == 0 ? "" : " " + feature.name() + "=");
      for (float value : values) {
        entry.append(' ').append(value);
      }
    }
    features
        .sparse()
        .forEach(
            (name, value) -> entry.append(' ').append(escape(name)).append("= ").append(value));
    return entry.append(" ||| ").append((float) translation.score()).toString();
  }

  /// Escapes the field separator `|` and the escape character `&`, as Moses does.
  private static String escape(String text) {
    return text.replace("&", "&amp;").replace("|", "&#124;");
  }

  private ObjectNode toJson(List<Translation> translations) {
    ObjectNode object = jsonConverter.of(translations.get(0));
    if (nBest) {
      object
          .putArray("n_best")
          .addAll(translations.stream().map(jsonConverter::withFeatures).toList());
    }
    return object;
  }
}
