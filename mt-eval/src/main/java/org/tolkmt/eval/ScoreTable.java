package org.tolkmt.eval;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tolkmt.api.Context;
import org.tolkmt.api.UsageException;
import org.tolkmt.api.tune.Metric;
import org.tolkmt.core.io.TableFormatter;

/// The scores of one or more systems under one or more metrics.
///
/// @param rows one row per system or, from [#ofSentences], per sentence; each has a cell per metric
public record ScoreTable(List<List<Cell>> rows) {
  /// A system's name and its translations, one per reference line.
  public record SystemOutput(String name, List<String> translations) {}

  /// One score.
  ///
  /// @param system the system's name
  /// @param metric the metric's name
  /// @param signature the [Metric#signature]
  /// @param score the metric's value
  /// @param margin half the width of the 95% confidence interval, if it was computed
  /// @param pValue the p-value against the first system; empty for that system
  public record Cell(
      String system,
      String metric,
      String signature,
      double score,
      OptionalDouble margin,
      OptionalDouble pValue) {
    private String formatLabel() {
      return metric.toUpperCase(Locale.ROOT).replace("CHRF", "chrF");
    }

    private String formatScore() {
      if (margin.isEmpty()) {
        return String.format(Locale.ROOT, "%.2f", score);
      }
      return pValue.isEmpty()
          ? Evaluation.format(score, margin.getAsDouble())
          : Evaluation.format(score, margin.getAsDouble(), pValue.getAsDouble());
    }
  }

  /// Scores each system on the whole corpus. The first system is the baseline.
  ///
  /// @param references one list of lines per reference translation
  /// @param withIntervals whether a single system gets confidence intervals; several always do
  public static ScoreTable of(
      List<SystemOutput> systems,
      List<List<String>> references,
      List<Metric> metrics,
      boolean withIntervals,
      Context context) {
    List<List<String>> texts = systems.stream().map(SystemOutput::translations).toList();
    boolean resample = withIntervals || systems.size() > 1;
    List<List<Cell>> columns = new ArrayList<>();
    for (Metric unresolved : metrics) {
      Metric metric = unresolved.forTarget(Locale.ROOT, references);
      Evaluation evaluation = new Evaluation(metric, texts, references, context);
      List<Evaluation.Significance> tests = resample ? evaluation.computeSignificance() : List.of();
      List<Cell> column = new ArrayList<>();
      for (int system = 0; system < systems.size(); system++) {
        column.add(
            new Cell(
                systems.get(system).name(),
                metric.name(),
                metric.signature(references.size()),
                evaluation.score(system),
                resample ? OptionalDouble.of(tests.get(system).margin()) : OptionalDouble.empty(),
                system > 0 ? OptionalDouble.of(tests.get(system).p()) : OptionalDouble.empty()));
      }
      columns.add(column);
    }
    return ofColumns(columns, systems.size());
  }

  /// Scores each sentence of `system`, by each metric's [Metric#forSentences] variant.
  public static ScoreTable ofSentences(
      SystemOutput system, List<List<String>> references, List<Metric> metrics, Context context) {
    List<List<Cell>> columns = new ArrayList<>();
    for (Metric unresolved : metrics) {
      Metric metric = unresolved.forTarget(Locale.ROOT, references);
      Metric variant = metric.forSentences();
      String signature = variant.signature(references.size());
      OptionalDouble none = OptionalDouble.empty();
      double[] scores =
          new Evaluation(metric, List.of(system.translations()), references, context)
              .computeSentenceScores(0);
      columns.add(
          Arrays.stream(scores)
              .mapToObj(
                  score -> new Cell(system.name(), variant.name(), signature, score, none, none))
              .toList());
    }
    return ofColumns(columns, system.translations().size());
  }

  private static ScoreTable ofColumns(List<List<Cell>> columns, int rowCount) {
    if (columns.isEmpty() || rowCount == 0) {
      throw new UsageException(
          "a score table needs at least one metric and one system or sentence");
    }
    return new ScoreTable(
        IntStream.range(0, rowCount)
            .mapToObj(row -> columns.stream().map(column -> column.get(row)).toList())
            .toList());
  }

  /// Returns one line per metric for a single row, or else an aligned table. Both include the
  /// signatures, and have no trailing line feed.
  public String toText() {
    List<Cell> firstRow = rows.getFirst();
    if (rows.size() == 1) {
      return firstRow.stream()
          .map(cell -> cell.formatLabel() + " = " + cell.formatScore() + "  " + cell.signature)
          .collect(Collectors.joining("\n"));
    }
    List<List<String>> lines = new ArrayList<>();
    lines.add(formatRow("System", firstRow, Cell::formatLabel));
    rows.forEach(row -> lines.add(formatRow(row.getFirst().system, row, Cell::formatScore)));
    return TableFormatter.formatRows(lines)
        + "\n\n"
        + Evaluation.LEGEND
        + firstRow.stream()
            .map(cell -> "\n" + cell.formatLabel() + "  " + cell.signature)
            .collect(Collectors.joining());
  }

  /// Returns one line of tab-separated scores per row, with no trailing line feed.
  public String toTsv() {
    return rows.stream()
        .map(row ->
            row.stream()
                .map(cell -> String.format(Locale.ROOT, "%.4f", cell.score))
                .collect(Collectors.joining("\t")))
        .collect(Collectors.joining("\n"));
  }

  private static List<String> formatRow(
      String header, List<Cell> cells, Function<Cell, String> formatter) {
    return Stream.concat(Stream.of(header), cells.stream().map(formatter)).toList();
  }
}
