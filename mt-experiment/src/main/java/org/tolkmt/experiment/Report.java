package org.tolkmt.experiment;

import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/// The view model of `report.jte`. The template escapes all text.
record Report(Results results) {
  /** The golden angle keeps the hues of any number of systems apart. */
  private static final int HUE_STEP = 137;

  private static final int FIRST_HUE = 215;

  static String render(Results results) {
    StringOutput page = new StringOutput();
    TemplateEngine.createPrecompiled(
            null, ContentType.Html, Report.class.getClassLoader(), Report.class.getPackageName())
        .render("report.jte", new Report(results), page);
    return page.toString();
  }

  static String formatNumber(double value, int decimals) {
    return String.format(Locale.ROOT, "%." + decimals + "f", value);
  }

  static String formatSigned(double value) {
    return String.format(Locale.ROOT, "%+.2f", value);
  }

  static String getColor(int system) {
    return "hsl(" + (FIRST_HUE + system * HUE_STEP) % 360 + " 65% 48%)";
  }

  /// Returns the distinct stage kinds of all systems.
  List<String> getStageKinds() {
    return results.systems().stream()
        .flatMap(system -> system.stages().stream())
        .map(Results.StageCost::stage)
        .distinct()
        .toList();
  }

  static String formatCost(Results.SystemResult system, String stage) {
    return system.stages().stream()
        .filter(cost -> cost.stage().equals(stage))
        .map(cost ->
            formatNumber(cost.seconds(), 1)
                + " s, "
                + formatNumber(cost.heapMegabytes(), 0)
                + " MB")
        .findFirst()
        .orElse("");
  }

  /// Returns one chart per tuning metric, with one line per run.
  Map<String, Chart> createTuningCharts() {
    Map<String, List<Chart.Series>> byMetric = new LinkedHashMap<>();
    for (int system = 0; system < results.systems().size(); system++) {
      Results.SystemResult result = results.systems().get(system);
      for (List<Double> rounds : result.tuning()) {
        if (!rounds.isEmpty()) {
          byMetric
              .computeIfAbsent(result.tuningMetric(), metric -> new ArrayList<>())
              .add(new Chart.Series(system, rounds));
        }
      }
    }
    Map<String, Chart> charts = new LinkedHashMap<>();
    byMetric.forEach((metric, series) -> {
      int rounds = series.stream().mapToInt(each -> each.values().size()).max().orElseThrow();
      charts.put(
          metric,
          Chart.of(series, IntStream.rangeClosed(1, rounds).mapToObj(Integer::toString).toList()));
    });
    return charts;
  }

  List<String> getTuningSignatures() {
    return results.systems().stream()
        .filter(system -> system.tuning().stream().anyMatch(rounds -> !rounds.isEmpty()))
        .map(system -> system.tuningMetric() + ": " + system.tuningSignature())
        .distinct()
        .toList();
  }

  Chart createLengthChart() {
    return Chart.of(
        IntStream.range(0, results.systems().size())
            .mapToObj(
                system -> new Chart.Series(system, results.systems().get(system).bleuByLength()))
            .toList(),
        results.lengths().stream()
            .map(band -> band.shortest() + "–" + band.longest() + " (" + band.sentences() + ")")
            .toList());
  }
}
