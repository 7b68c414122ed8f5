package org.tolkmt.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.tolkmt.benchmarks.ProcessTimer.TimedRun;
import tools.jackson.databind.ObjectMapper;

/// Compares `tolk score` with sacreBLEU on the same translations.
final class MetricComparison {
  private MetricComparison() {}

  static void run(ProcessTimer timer, Path translations, Path references) throws IOException {
    ProcessTimer.printHeader(
        "Metric", "sacreBLEU", "Tolk", "Ratio", "sacreBLEU's score", "Tolk's score");
    for (String metric : List.of("bleu", "chrf", "chrf++", "ter")) {
      TimedRun peer = timer.runSacreBleu(translations, references, metric);
      TimedRun tolk =
          timer.runTolk(
              "score",
              "--ref",
              references,
              "--metric",
              metric,
              "--json",
              "--threads",
              2,
              translations);
      ProcessTimer.printRow(
          "%s | %.2f s | %.2f s | %.1fx | %s | %.4f",
          metric,
          peer.seconds(),
          tolk.seconds(),
          peer.seconds() / tolk.seconds(),
          peer.lines().get(0),
          new ObjectMapper().readTree(tolk.output().toFile()).at("/0/score").asDouble());
    }
  }
}
