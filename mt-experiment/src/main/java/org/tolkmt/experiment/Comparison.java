package org.tolkmt.experiment;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tolkmt.api.Context;
import org.tolkmt.api.text.Tokenizer;
import org.tolkmt.api.tune.Metric;
import org.tolkmt.eval.Evaluation;
import org.tolkmt.experiment.Results.Band;
import org.tolkmt.experiment.Results.Difference;
import org.tolkmt.experiment.Results.Score;
import org.tolkmt.experiment.Results.StageCost;
import org.tolkmt.pipeline.ParallelText;
import org.tolkmt.pipeline.TrainingConfig;
import org.tolkmt.pipeline.TrainingReport.Cost;
import org.tolkmt.pipeline.config.TrainingOption;

/// Evaluates the runs of a grid. `runs` is ordered by system, then by seed.
final class Comparison {
  /// The inclusive lower bound of each source length band, in tokens.
  private static final int[] LENGTH_BOUNDS = {0, 6, 11, 16, 21, 31, 41, 61, Integer.MAX_VALUE};

  /// The maximum number of gains, and of losses, reported per system.
  private static final int MAX_DIFFERENCES = 5;

  private final Grid grid;
  private final List<Metric> metrics;
  private final ParallelText testSet;
  private final List<RunResult> runs;
  private final Context context;
  private final int seedCount;

  Comparison(
      Grid grid,
      List<Metric> metrics,
      ParallelText testSet,
      List<RunResult> runs,
      Context context) {
    this.grid = grid;
    this.metrics = metrics;
    this.testSet = testSet;
    this.runs = runs;
    this.context = context;
    seedCount = grid.seeds().size();
  }

  Results computeResults(String title, StageCostStore costStore) {
    List<List<Score>> scores = metrics.stream().map(this::computeScores).toList();
    Metric lengthMetric =
        metrics.stream()
            .filter(metric -> metric.name().equals("bleu"))
            .findFirst()
            .orElseGet(
                () -> getMetric("bleu").forRanking(grid.getTargetLanguage(), testSet.target()));
    Evaluation bleu = evaluate(lengthMetric);
    Evaluation chrf = evaluate(getMetric("chrf"));
    Map<Band, int[]> bands = groupByLength();
    List<double[]> byLength =
        bands.values().stream().map(lines -> bleu.computeMeans(seedCount, lines)).toList();
    List<Results.SystemResult> systems = new ArrayList<>();
    for (Grid.Variant variant : grid.systems()) {
      int system = systems.size();
      List<RunResult> systemRuns = runs.subList(system * seedCount, (system + 1) * seedCount);
      systems.add(
          new Results.SystemResult(
              variant.getName(),
              variant.choices(),
              variant.getDirectoryName(),
              scores.stream().map(ofMetric -> ofMetric.get(system)).toList(),
              aggregateCosts(systemRuns, costStore),
              systemRuns.stream().mapToDouble(RunResult::seconds).average().orElseThrow(),
              systemRuns.get(0).report().metric(),
              systemRuns.get(0).report().signature(),
              systemRuns.stream().map(run -> run.report().rounds()).toList(),
              byLength.stream().map(band -> band[system]).toList(),
              findLargestDifferences(chrf, system * seedCount)));
    }
    Map<String, Integer> stagesRun = new LinkedHashMap<>();
    runs.forEach(run ->
        run.report().stages().forEach(cost -> stagesRun.merge(cost.parseKind(), 1, Integer::sum)));
    return new Results(
        title,
        testSet.size(),
        grid.seeds(),
        List.copyOf(bands.keySet()),
        lengthMetric.signature(1),
        systems,
        stagesRun);
  }

  private Metric getMetric(String name) {
    return context.registry().get(Metric.class, name);
  }

  private Evaluation evaluate(Metric metric) {
    return new Evaluation(
        metric,
        runs.stream().map(RunResult::translations).toList(),
        List.of(testSet.target()),
        context);
  }

  /// Returns the score of each system under `metric`.
  private List<Score> computeScores(Metric metric) {
    Evaluation evaluation = evaluate(metric);
    List<Score> scores = new ArrayList<>();
    for (Evaluation.Significance significance : evaluation.computeSignificance(seedCount)) {
      int first = scores.size() * seedCount;
      List<Double> bySeed =
          IntStream.range(first, first + seedCount).mapToObj(evaluation::score).toList();
      double mean = bySeed.stream().mapToDouble(score -> score).average().orElseThrow();
      scores.add(
          new Score(
              metric.name(),
              metric.signature(1),
              mean,
              significance.margin(),
              significance.p(),
              bySeed));
    }
    return scores;
  }

  /// Returns the test line indices of each non-empty length band. Lengths are token counts under
  /// the baseline's tokenizer, because some scripts have no spaces.
  private Map<Band, int[]> groupByLength() {
    TrainingConfig config = grid.systems().get(0).config();
    Tokenizer tokenizer =
        context
            .registry()
            .get(
                Tokenizer.class,
                config.get(TrainingOption.TOKENIZER).stream().findFirst().orElse("standard"));
    int[] lengths =
        testSet.source().stream()
            .mapToInt(line -> tokenizer.tokenizeToStrings(line, Locale.ROOT).size())
            .toArray();
    Map<Band, int[]> bands = new LinkedHashMap<>();
    for (int b = 0; b + 1 < LENGTH_BOUNDS.length; b++) {
      int band = b;
      int[] lines =
          IntStream.range(0, lengths.length)
              .filter(line ->
                  LENGTH_BOUNDS[band] <= lengths[line] && lengths[line] < LENGTH_BOUNDS[band + 1])
              .toArray();
      int[] sorted = Arrays.stream(lines).map(line -> lengths[line]).sorted().toArray();
      if (lines.length > 0) {
        bands.put(new Band(sorted[0], sorted[lines.length - 1], lines.length), lines);
      }
    }
    return bands;
  }

  private List<StageCost> aggregateCosts(List<RunResult> systemRuns, StageCostStore costStore) {
    Map<String, List<Cost>> byKind =
        systemRuns.stream()
            .flatMap(run -> costStore.findCosts(run.report()).stream())
            .collect(
                Collectors.groupingBy(Cost::parseKind, LinkedHashMap::new, Collectors.toList()));
    List<StageCost> costs = new ArrayList<>();
    byKind.forEach((kind, stages) ->
        costs.add(
            new StageCost(
                kind,
                stages.stream().mapToDouble(Cost::seconds).sum() / seedCount,
                stages.stream().mapToLong(Cost::heapBytes).max().orElseThrow() / 1e6)));
    return costs;
  }

  /// Returns the largest sentence chrF gains of `run` over the baseline, then the largest losses.
  private List<Difference> findLargestDifferences(Evaluation chrf, int run) {
    double[] baselineScores = chrf.computeSentenceScores(0);
    double[] systemScores = chrf.computeSentenceScores(run);
    List<Difference> differences =
        IntStream.range(0, testSet.size())
            .mapToObj(line ->
                new Difference(
                    line + 1,
                    systemScores[line] - baselineScores[line],
                    testSet.source().get(line),
                    testSet.target().get(line),
                    runs.get(0).translations().get(line),
                    runs.get(run).translations().get(line)))
            .sorted(Comparator.comparingDouble(difference -> -Math.abs(difference.gain())))
            .toList();
    return Stream.concat(
            differences.stream().filter(difference -> difference.gain() > 0).limit(MAX_DIFFERENCES),
            differences.stream().filter(difference -> difference.gain() < 0).limit(MAX_DIFFERENCES))
        .toList();
  }
}
