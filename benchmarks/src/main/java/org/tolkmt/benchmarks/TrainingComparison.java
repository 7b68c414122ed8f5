package org.tolkmt.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.tolkmt.benchmarks.ProcessTimer.TimedRun;
import org.tolkmt.core.io.LineReader;
import org.tolkmt.pipeline.ParallelText;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

/// Compares the Moses baseline with Tolk, from raw text to a tuned system and its test set scores.
record TrainingComparison(ProcessTimer timer, String source, String target) {
  private static final int THREADS = 2;
  private static final List<String> MOSES_STAGES =
      List.of("prepare", "align", "lm", "phrases", "binarise", "tune mira");

  void run(Path data) throws IOException {
    // The baseline reads only uncompressed text, so both get that.
    for (String dataSet : List.of("train", "dev", "test")) {
      for (String language : List.of(source, target)) {
        timer.write(
            "data/" + dataSet + "." + language,
            LineReader.readAll(ParallelText.find(data.resolve(dataSet), language), UTF_8));
      }
    }
    Path moses = timer.resolve("moses");
    TimedRun baseline =
        timer.runPeer(
            null,
            "python3",
            ProcessTimer.getEnvironmentPath("MOSES_BASELINE"),
            moses,
            timer.resolve("data"),
            source,
            target,
            "fast_align");
    JsonNode stages = new ObjectMapper().readTree(moses.resolve("times.json").toFile());
    double mosesSeconds =
        MOSES_STAGES.stream().mapToDouble(stage -> stages.required(stage).asDouble()).sum();
    TimedRun training =
        timer.runTolk(
            "train",
            "--preset",
            "classic",
            "--threads",
            THREADS,
            "--src",
            source,
            "--tgt",
            target,
            "--train",
            timer.resolve("data/train"),
            "--dev",
            timer.resolve("data/dev"),
            "--model",
            timer.resolve("model"));
    TimedRun moses2 =
        timer.runPeer(
            moses.resolve("test.f"),
            ProcessTimer.getMoses2Path(),
            "-f",
            moses.resolve("mira.ini"),
            "-threads",
            THREADS);
    TimedRun translation =
        timer.runTolk(
            "translate",
            "--threads",
            THREADS,
            "--model",
            timer.resolve("model"),
            timer.resolve("data/test." + source));
    TimedRun phrases =
        timer.runTolk(
            "phrases",
            "--threads",
            THREADS,
            moses.resolve("c.f"),
            moses.resolve("c.e"),
            moses.resolve("model/aligned.grow-diag-final-and"),
            "--table",
            timer.resolve("phrase-table.gz"),
            "--reordering",
            timer.resolve("reordering-table.gz"));

    ProcessTimer.printHeader(String.valueOf(data.getFileName()), "Moses", "Tolk", "Ratio");
    printRatio("Raw text to tuned model", mosesSeconds, training.seconds());
    ProcessTimer.printRow(
        "Peak resident memory | %.0f MB | %.0f MB |", baseline.megabytes(), training.megabytes());
    for (String metric : List.of("bleu", "chrf")) {
      ProcessTimer.printRow(
          "Test %s | %s | %s |",
          metric,
          computeScore(moses.resolve("test.mira.out"), metric),
          computeScore(translation.output(), metric));
    }
    printRatio("Translating the test set", moses2.seconds(), translation.seconds());
    printRatio(
        "Text tables from the same links",
        stages.required("phrases").asDouble(),
        phrases.seconds());
    System.out.println("\nMoses' stages: " + stages);
  }

  private static void printRatio(String label, double peer, double tolk) {
    ProcessTimer.printRow("%s | %.1f s | %.1f s | %.1fx", label, peer, tolk, peer / tolk);
  }

  private String computeScore(Path translations, String metric) throws IOException {
    return timer
        .runSacreBleu(translations, timer.resolve("data/test." + target), metric)
        .lines()
        .get(0);
  }
}
