package org.tolkmt.experiment;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.tolkmt.api.Context;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.UsageException;
import org.tolkmt.api.tune.Metric;
import org.tolkmt.core.io.AtomicFile;
import org.tolkmt.core.io.LineReader;
import org.tolkmt.pipeline.CorpusFiles;
import org.tolkmt.pipeline.ParallelText;
import org.tolkmt.pipeline.Trainer;
import org.tolkmt.pipeline.TrainingReport;
import org.tolkmt.pipeline.Translation;
import org.tolkmt.pipeline.TranslationSystem;
import org.tolkmt.pipeline.config.TrainingOption;

/**
 * Trains every system of a grid, translates one test set with each, and compares them.
 *
 * <pre>{@code
 * Results results = new Experiment(Path.of("grid.toml"), UTF_8, Plugins.defaultContext()).run(Path.of("out"));
 * }</pre>
 */
public final class Experiment {
  /// The file name of the HTML report in the output directory.
  public static final String REPORT = "report.html";

  private static final Logger LOG = LoggerFactory.getLogger(Experiment.class);
  private static final String MARKER_FILE = ".tolk-experiment";

  private final Path file;
  private final Charset encoding;
  private final Context context;
  private final Grid grid;
  private final List<Metric> metrics;
  private final ParallelText testSet;

  /// Reads the grid in `file` and its test set, and validates all component specs.
  public Experiment(Path file, Charset encoding, Context context) {
    this.file = file;
    this.encoding = encoding;
    this.context = context;
    try {
      grid = Grid.read(file, context.seed(), context.registry());
      List<Metric> unresolved =
          grid.metrics().stream().map(spec -> context.registry().get(Metric.class, spec)).toList();
      grid.systems().forEach(system -> system.config().createTrainer(context).validateComponents());
      testSet = grid.systems().get(0).config().createTrainer(context).read(grid.test(), encoding);
      CorpusFiles.requireCompleteUnits(grid.test(), testSet, context);
      List<List<String>> references = List.of(testSet.target());
      Locale language = grid.getTargetLanguage();
      metrics = unresolved.stream().map(metric -> metric.forTarget(language, references)).toList();
    } catch (UsageException e) {
      throw new TolkException(file + ": " + e.getMessage(), e);
    }
  }

  /// Trains and evaluates all systems. `outputDirectory` must be new, empty or the output of an
  /// earlier experiment, whose stage cache is then reused.
  public Results run(Path outputDirectory) {
    // Read each distinct set of corpus files now, so that an invalid one fails before any training.
    grid.systems().stream()
        .collect(
            Collectors.toMap(
                Experiment::getCorpusFiles,
                system -> system,
                (first, other) -> first,
                LinkedHashMap::new))
        .values()
        .forEach(this::createTrainer);
    prepareDirectory(outputDirectory);
    StageCostStore costStore = new StageCostStore(outputDirectory.resolve("costs.json"));
    List<RunResult> runs = new ArrayList<>();
    for (Grid.Variant system : grid.systems()) {
      for (long seed : grid.seeds()) {
        LOG.info(
            "Run {} of {}: {}, seed {}",
            runs.size() + 1,
            grid.systems().size() * grid.seeds().size(),
            system.getName(),
            seed);
        runs.add(run(system, seed, outputDirectory, costStore));
      }
    }
    Results results =
        new Comparison(grid, metrics, testSet, runs, context)
            .computeResults(String.valueOf(file.getFileName()), costStore);
    writeLines(outputDirectory.resolve("results.json"), List.of(results.toJson()));
    writeLines(outputDirectory.resolve(REPORT), List.of(Report.render(results)));
    return results;
  }

  private static List<List<String>> getCorpusFiles(Grid.Variant system) {
    return Stream.of(TrainingOption.TRAIN, TrainingOption.DEV, TrainingOption.MONO)
        .map(system.config()::get)
        .toList();
  }

  private Trainer createTrainer(Grid.Variant system) {
    return system
        .config()
        .createTrainer(context, encoding, path -> LineReader.readAll(path, encoding));
  }

  private RunResult run(
      Grid.Variant system, long seed, Path outputDirectory, StageCostStore costStore) {
    Path runDirectory =
        outputDirectory
            .resolve("systems")
            .resolve(system.getDirectoryName())
            .resolve("seed-" + seed);
    List<TrainingReport> reports = new ArrayList<>();
    try (TranslationSystem trained =
        createTrainer(system)
            .context(context.withSeed(seed))
            .cache(outputDirectory.resolve("stages"))
            .measure(costStore::add)
            .report(reports::add)
            .into(runDirectory.resolve("model"))) {

      long start = System.nanoTime();
      List<String> translations =
          trained.translate(testSet.source()).stream().map(Translation::text).toList();
      double seconds = (System.nanoTime() - start) / 1e9;
      writeLines(runDirectory.resolve("test.out"), translations);
      return new RunResult(reports.get(0), translations, seconds);
    }
  }

  private static void prepareDirectory(Path outputDirectory) {
    try {
      if (Files.exists(outputDirectory.resolve(MARKER_FILE))) {
        return;
      }
      if (!Files.exists(outputDirectory)) {
        Files.createDirectories(outputDirectory);
      } else if (!Files.isDirectory(outputDirectory)
          || !PathUtils.isEmptyDirectory(outputDirectory)) {
        throw new TolkException(
            outputDirectory
                + ": this holds other files; choose a new or empty directory for the experiment");
      }
      Files.createFile(outputDirectory.resolve(MARKER_FILE));
    } catch (IOException e) {
      throw TolkException.fromIoException(outputDirectory, e);
    }
  }

  private static void writeLines(Path file, List<String> lines) {
    AtomicFile.write(file, out -> out.write((String.join("\n", lines) + "\n").getBytes(UTF_8)));
  }
}
