package org.tolkmt.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Runs Tolk and its peers one after the other, and prints Markdown tables. */
public final class ComparisonRunner {
  private static final String USAGE =
      """
      usage: benchmarks/run training WORK DATA SRC TGT
             benchmarks/run quality WORK DATA SRC TGT dev|test SEEDS [TRAIN_OPTION...]
             benchmarks/run decoding WORK INI TEXT THREADS:POPS:N_BEST:LINES...
             benchmarks/run curve WORK INI TEXT PLOT.svg
             benchmarks/run latency WORK MODEL TEXT
             benchmarks/run alignment WORK GOLD TRAINING PAIRS ALIGNER...
             benchmarks/run lm WORK TEXT ORDER TOKENIZER [QUERIES]
             benchmarks/run metrics WORK TRANSLATIONS REFERENCES
             benchmarks/run mert WORK MODEL SOURCE REFERENCES
             benchmarks/run commands WORK DATA SRC TGT
             benchmarks/run server WORK MODEL TEXT SECONDS
             benchmarks/run learning WORK MODEL SOURCE REFERENCES
             benchmarks/run examples WORK MODEL TEXT
             benchmarks/run engines WORK SOURCE REFERENCES PLOT.svg MODEL...
             benchmarks/run spark WORK DATA SRC TGT MASTER [TRAIN_OPTION...]
             benchmarks/run release WORK DATA SRC TGT LAUNCHER RUNS
             benchmarks/run jmh JMH_OPTIONS...
      See docs/benchmarks.md.\
      """;

  /// The minimum argument count of each benchmark, including its name.
  private static final Map<String, Integer> MIN_ARGUMENT_COUNTS =
      Map.ofEntries(
          Map.entry("training", 5),
          Map.entry("quality", 7),
          Map.entry("decoding", 5),
          Map.entry("curve", 5),
          Map.entry("latency", 4),
          Map.entry("alignment", 6),
          Map.entry("lm", 5),
          Map.entry("metrics", 4),
          Map.entry("mert", 5),
          Map.entry("commands", 5),
          Map.entry("server", 5),
          Map.entry("learning", 5),
          Map.entry("examples", 4),
          Map.entry("engines", 6),
          Map.entry("release", 7),
          Map.entry("spark", 6));

  private ComparisonRunner() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    if (args.length == 0
        || args.length < MIN_ARGUMENT_COUNTS.getOrDefault(args[0], Integer.MAX_VALUE)) {
      System.err.println(USAGE);
      System.exit(2);
    }
    ProcessTimer timer = new ProcessTimer(Path.of(args[1]));
    Path firstPath = Path.of(args[2]);
    List<String> trailingArguments =
        List.of(args).subList(MIN_ARGUMENT_COUNTS.getOrDefault(args[0], 0) - 1, args.length);
    switch (args[0]) {
      case "training" -> new TrainingComparison(timer, args[3], args[4]).run(firstPath);
      case "quality" ->
          new QualityRun(timer, firstPath, args[3], args[4])
              .run(
                  args[5],
                  Integer.parseInt(args[6]),
                  trailingArguments.subList(1, trailingArguments.size()));
      case "decoding" ->
          new DecodingComparison(timer, firstPath, Path.of(args[3])).printTable(trailingArguments);
      case "curve" ->
          new DecodingComparison(timer, firstPath, Path.of(args[3])).plotCurve(Path.of(args[4]));
      case "latency" -> Latency.run(timer, firstPath, Path.of(args[3]));
      case "alignment" ->
          new AlignmentComparison(timer, firstPath, Path.of(args[3]), Integer.parseInt(args[4]))
              .run(trailingArguments);
      case "metrics" -> MetricComparison.run(timer, firstPath, Path.of(args[3]));
      case "mert" -> new MertComparison(firstPath, Path.of(args[3]), Path.of(args[4])).run(timer);
      case "commands" -> CommandTimes.run(timer, firstPath, args[3], args[4]);
      case "server" ->
          new ServerLoad(timer, firstPath, Path.of(args[3])).run(Integer.parseInt(args[4]));
      case "learning" -> LearningRun.run(timer, firstPath, Path.of(args[3]), Path.of(args[4]));
      case "examples" -> ExampleLookup.run(firstPath, Path.of(args[3]));
      case "engines" ->
          EngineRun.run(timer, firstPath, Path.of(args[3]), Path.of(args[4]), trailingArguments);
      case "release" ->
          new ReleaseComparison(timer, Path.of(args[5]))
              .run(firstPath, args[3], args[4], Integer.parseInt(args[6]));
      case "spark" ->
          new SparkRun(timer, firstPath, args[3], args[4])
              .run(args[5], trailingArguments.subList(1, trailingArguments.size()));
      default -> {
        LanguageModelComparison comparison =
            new LanguageModelComparison(timer, firstPath, Integer.parseInt(args[3]), args[4]);
        comparison.estimate();
        if (args.length > 5) {
          comparison.query(Path.of(args[5]));
        }
      }
    }
  }
}
