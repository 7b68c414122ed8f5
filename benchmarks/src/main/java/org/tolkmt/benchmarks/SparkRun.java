package org.tolkmt.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.tolkmt.core.io.LineReader;
import org.tolkmt.pipeline.ParallelText;

/// Compares each training stage of the `classic` preset on local threads and on Spark, with a
/// driver heap of 1 GB.
final class SparkRun {
  private static final String DEBUG = "-Dorg.slf4j.simpleLogger.log.org.tolkmt.spark=debug";
  private static final Pattern STAGE = Pattern.compile("  (\\S+) +([0-9.]+) s");
  private static final Pattern BYTES = Pattern.compile(".*(Shuffled|Wrote) (\\d+) bytes.*");
  private static final Pattern PASS = Pattern.compile("([A-Z].*): [0-9.]+ s");
  private static final Pattern PAIRS = Pattern.compile("Trained on (\\d+) pairs");

  /// Maps each stage name to a regular expression for the names of its passes.
  private static final Map<String, String> STAGES =
      Map.of(
          "links",
          ".*(iteration|Linking).*",
          "phrase-table",
          ".* phrases",
          "msd",
          ".* orientations",
          "lm",
          ".*(n-grams|language model)");

  private final ProcessTimer timer;
  private final Path data;
  private final String source;
  private final String target;

  SparkRun(ProcessTimer timer, Path data, String source, String target) {
    this.timer = timer;
    this.data = data;
    this.source = source;
    this.target = target;
  }

  /// The statistics parsed from a training log. The keys of `bytes` are a stage name followed by
  /// `Shuffled` or `Wrote`.
  private static final class LogSummary {
    final Map<String, Double> seconds = new LinkedHashMap<>();
    final Map<String, Long> bytes = new HashMap<>();
    double millionPairs;
    private final Map<String, Long> pending = new HashMap<>();

    void parseLine(String line) {
      match(STAGE, line, stage -> seconds.put(stage.group(1), Double.valueOf(stage.group(2))));
      match(PAIRS, line, pairs -> millionPairs = Integer.parseInt(pairs.group(1)) / 1e6);
      match(
          BYTES,
          line,
          count -> pending.merge(count.group(1), Long.valueOf(count.group(2)), Long::sum));
      match(
          PASS,
          line,
          pass ->
              STAGES.forEach((stage, passes) -> {
                if (pass.group(1).matches(passes)) {
                  pending.forEach((verb, count) -> bytes.merge(stage + verb, count, Long::sum));
                  pending.clear();
                }
              }));
    }

    private static void match(Pattern pattern, String line, Consumer<Matcher> action) {
      Optional.of(pattern.matcher(line)).filter(Matcher::matches).ifPresent(action);
    }

    double getMegabytesPerMillionPairs(String stage, String verb) {
      return bytes.getOrDefault(stage + verb, 0L) / 1e6 / millionPairs;
    }
  }

  void run(String master, List<String> options) throws IOException {
    LogSummary local = new LogSummary();
    LogSummary spark = new LogSummary();
    ProcessTimer.TimedRun onThreads = train("local", options, local);
    ProcessTimer.TimedRun onSpark =
        train(
            "spark",
            Stream.concat(options.stream(), Stream.of("--spark", master, "--memory", "1G"))
                .toList(),
            spark);
    ProcessTimer.printHeader(
        "Stage, for a million pairs",
        "Threads",
        "Spark",
        "Shuffled",
        "Written to the work directory");
    spark.seconds.forEach((stage, seconds) ->
        ProcessTimer.printRow(
            "%s | %.1f s | %.1f s | %.0f MB | %.0f MB",
            stage,
            local.seconds.getOrDefault(stage, 0.0) / local.millionPairs,
            seconds / spark.millionPairs,
            spark.getMegabytesPerMillionPairs(stage, "Shuffled"),
            spark.getMegabytesPerMillionPairs(stage, "Wrote")));
    Path test = ParallelText.find(data.resolve("test"), source);
    ProcessTimer.TimedRun translated =
        timer.runTolk("translate", "--model", timer.resolve("local"), test);
    ProcessTimer.TimedRun bulk =
        timer.runTolk("translate", "--model", timer.resolve("spark"), test, "--spark", master);
    ProcessTimer.printHeader("Whole", "Threads", "Spark", "Ratio");
    ProcessTimer.printRow(
        "Training | %.1f s | %.1f s | %.1fx",
        onThreads.seconds(), onSpark.seconds(), onSpark.seconds() / onThreads.seconds());
    ProcessTimer.printRow(
        "Translating %d lines | %.1f s | %.1f s | %.1fx",
        bulk.lines().size(),
        translated.seconds(),
        bulk.seconds(),
        bulk.seconds() / translated.seconds());
    System.out.println(
        "\nThe translations "
            + (bulk.lines().equals(translated.lines()) ? "are the same" : "DIFFER"));
  }

  private ProcessTimer.TimedRun train(String model, List<String> options, LogSummary summary)
      throws IOException {
    List<Object> command =
        new ArrayList<>(
            List.of(
                "train",
                "--preset",
                "classic",
                "--src",
                source,
                "--tgt",
                target,
                "--train",
                data.resolve("train"),
                "--model",
                timer.resolve(model)));
    command.addAll(options);
    Files.deleteIfExists(timer.resolve("log"));
    ProcessTimer.TimedRun run = timer.runTolkWithJavaOption(DEBUG, command.toArray());
    LineReader.readAll(timer.resolve("log"), UTF_8).forEach(summary::parseLine);
    return run;
  }
}
