package org.tolkmt.experiment;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.tolkmt.core.io.TableFormatter;
import org.tolkmt.eval.Evaluation;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;

/// The results of an experiment. The JSON has these fields, in snake case.
///
/// @param title the name of the grid file
/// @param sentences the number of test sentences
/// @param lengths the non-empty bands of source length
/// @param bleuByLengthSignature the signature of the per-band BLEU scores
/// @param systems the result of each system; the first is the baseline
/// @param stagesRun the number of executed stages by kind, excluding stage cache hits
public record Results(
    String title,
    int sentences,
    List<Long> seeds,
    List<Band> lengths,
    String bleuByLengthSignature,
    List<SystemResult> systems,
    Map<String, Integer> stagesRun) {

  /// The test sentences with `shortest` to `longest` source tokens, inclusive.
  public record Band(int shortest, int longest, int sentences) {}

  /// The results of one system. Scores and times are means over the seeds.
  ///
  /// @param choices its values from the grid, by option key
  /// @param folder the subdirectory of `systems` that contains its models and translations
  /// @param scores its test score under each metric
  /// @param stages the cost of each stage kind, including stages shared with other systems
  /// @param tuningSignature the signature of the development scores
  /// @param tuning for each seed, the development score of each tuning round
  /// @param bleuByLength the BLEU score of each length band
  /// @param differences the sentences on which its first seed differs most from the baseline's
  public record SystemResult(
      String name,
      Map<String, String> choices,
      String folder,
      List<Score> scores,
      List<StageCost> stages,
      double translationSeconds,
      String tuningMetric,
      String tuningSignature,
      List<List<Double>> tuning,
      List<Double> bleuByLength,
      List<Difference> differences) {
    public double sumTrainingSeconds() {
      return stages.stream().mapToDouble(StageCost::seconds).sum();
    }
  }

  /// A score on the test set.
  ///
  /// @param margin the half-width of the 95% confidence interval
  /// @param pValue the p-value of the difference from the baseline; 1 for the baseline itself
  public record Score(
      String metric,
      String signature,
      double score,
      double margin,
      double pValue,
      List<Double> bySeed) {
    public boolean differsSignificantly() {
      return pValue < Evaluation.SIGNIFICANCE_LEVEL;
    }
  }

  /// The total time and the peak heap usage of all stages of one kind.
  public record StageCost(String stage, double seconds, double heapMegabytes) {}

  /// A sentence whose translation differs from the baseline's.
  ///
  /// @param line the 1-based line number
  /// @param gain this system's sentence chrF minus the baseline's
  public record Difference(
      int line,
      double gain,
      String source,
      String reference,
      String baseline,
      String translation) {}

  public String toJson() {
    return JsonMapper.builder()
        .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
        .build()
        .writerWithDefaultPrettyPrinter()
        .writeValueAsString(this);
  }

  /// Formats the scores and times as a plain-text table.
  public String toTable() {
    List<List<String>> rows = new ArrayList<>();
    List<String> head = new ArrayList<>(systems.get(0).choices.keySet());
    systems.get(0).scores.forEach(score -> head.add(score.metric));
    head.addAll(List.of("training", "translating"));
    rows.add(head);
    for (SystemResult system : systems) {
      List<String> row = new ArrayList<>(system.choices.values());
      boolean baseline = rows.size() == 1;
      for (Score score : system.scores) {
        row.add(
            baseline
                ? Evaluation.format(score.score, score.margin)
                : Evaluation.format(score.score, score.margin, score.pValue));
      }
      Stream.of(system.sumTrainingSeconds(), system.translationSeconds)
          .forEach(time -> row.add(String.format(Locale.ROOT, "%.1f s", time)));
      rows.add(row);
    }
    return TableFormatter.formatRows(rows) + "\n\n" + Evaluation.LEGEND;
  }
}
