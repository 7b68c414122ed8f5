package org.tolkmt.pipeline.format;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tolkmt.api.search.Explanation;
import org.tolkmt.api.search.FeatureSchema;
import org.tolkmt.api.search.FeatureVector;
import org.tolkmt.pipeline.ModelBrowser;
import org.tolkmt.pipeline.Translation;

/// Formats how a line's best translation was produced, and how the runners-up differ from it.
public record ExplanationWriter(ModelBrowser browser) {
  /// The size of the n-best list to explain.
  public static final int TRANSLATIONS = 4;

  private static final int MAX_ALTERNATIVES = 3;

  /// Returns the explanation of the n-best list `translations`, ending in a blank line.
  public String format(List<Translation> translations) {
    StringBuilder out = new StringBuilder();
    Translation best = translations.get(0);
    out.append(String.format(Locale.ROOT, "%s\n  score %.3f\n\n", best.text(), best.score()));
    List<String> engineLines = browser.describe(best);
    if (!engineLines.isEmpty()) {
      engineLines.forEach(line -> out.append(("  " + line).stripTrailing()).append("\n"));
      return out.append("\n").toString();
    }
    List<List<String>> table = new ArrayList<>();
    table.add(
        createRow(
            "source",
            "target",
            browser.getSchema().entries().stream().map(FeatureSchema.Entry::name),
            "sum",
            "passed over"));
    for (Explanation.Step step : browser.explain(best)) {

      String alternatives =
          step.alternatives().stream()
              .limit(MAX_ALTERNATIVES)
              .map(browser::detokenize)
              .collect(Collectors.joining(" | "));
      table.add(
          createRow(
              browser.detokenize(step.source()),
              browser.detokenize(step.target()),
              step.features(),
              alternatives));
    }
    table.add(createRow("total", "", best.features(), ""));
    writeAligned(table, out);
    if (translations.size() > 1) {
      out.append("\n  Runners-up:").append("\n");
    }
    for (Translation other : translations.subList(1, translations.size())) {
      out.append(
          String.format(
              Locale.ROOT,
              "  %8.3f  %s  (loses most on %s)\n",
              other.score() - best.score(),
              other.text(),
              findLargestLoss(best, other)));
    }
    return out.append("\n").toString();
  }

  private String findLargestLoss(Translation best, Translation other) {
    return Collections.max(
            browser.getSchema().entries(),
            Comparator.comparingDouble(feature ->
                computeWeightedScore(feature, best.features())
                    - computeWeightedScore(feature, other.features())))
        .name();
  }

  private double computeWeightedScore(FeatureSchema.Entry feature, FeatureVector values) {
    return feature.slice(values).dot(feature.slice(browser.getWeights()));
  }

  private List<String> createRow(
      String source, String target, FeatureVector values, String alternatives) {
    Stream<String> columns =
        browser.getSchema().entries().stream()
            .map(feature -> formatNumber(computeWeightedScore(feature, values)));
    return createRow(
        source, target, columns, formatNumber(values.dot(browser.getWeights())), alternatives);
  }

  private static List<String> createRow(
      String source, String target, Stream<String> features, String sum, String alternatives) {
    return Stream.of(Stream.of(source, target), features, Stream.of(sum, alternatives))
        .flatMap(cells -> cells)
        .toList();
  }

  private static String formatNumber(double value) {
    return String.format(Locale.ROOT, "%.3f", value + 0.0);
  }

  /// Appends `table` to `out`, with text columns left-aligned and numeric columns right-aligned.
  private static void writeAligned(List<List<String>> table, StringBuilder out) {
    int[] widths = new int[table.get(0).size()];
    table.forEach(
        row -> Arrays.setAll(widths, column -> Math.max(widths[column], row.get(column).length())));
    for (List<String> row : table) {
      StringBuilder line = new StringBuilder();
      for (int column = 0; column < widths.length; column++) {
        String padding = " ".repeat(widths[column] - row.get(column).length());
        boolean isLeftAligned = column < 2 || column == widths.length - 1;
        line.append("  ")
            .append(isLeftAligned ? row.get(column) + padding : padding + row.get(column));
      }
      out.append(line.toString().stripTrailing()).append("\n");
    }
  }
}
