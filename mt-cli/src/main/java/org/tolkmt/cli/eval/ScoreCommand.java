package org.tolkmt.cli.eval;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.tolkmt.api.Context;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.UsageException;
import org.tolkmt.api.text.FileType;
import org.tolkmt.api.text.Tokenizer;
import org.tolkmt.api.tune.Metric;
import org.tolkmt.cli.base.BaseCommand;
import org.tolkmt.eval.ScoreTable;
import org.tolkmt.eval.ScoreTable.SystemOutput;
import org.tolkmt.pipeline.CorpusFiles;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Scores translations against references.",
    footer = "%nExample:%n  tolk score --ref corpus/test.en out")
public final class ScoreCommand extends BaseCommand {
  @Parameters(
      paramLabel = "HYP",
      description =
          "Each system's translations (default: standard input). The others are tested against the first.")
  private List<Path> systems = new ArrayList<>();

  @Option(
      names = "--ref",
      required = true,
      paramLabel = "FILE",
      description =
          "Reference translations: plain lines, or the target side of a file that has both. Repeatable.")
  private List<Path> referenceFiles = new ArrayList<>();

  @Option(
      names = "--metric",
      paramLabel = "NAME",
      defaultValue = "bleu",
      description = "Comma-separated metrics (default: bleu).")
  private List<String> metricLists = new ArrayList<>();

  @Option(
      names = "--src",
      paramLabel = "LANG",
      description = "The source language, for references in a file of several languages.")
  private String source = "";

  @Option(
      names = "--tgt",
      paramLabel = "LANG",
      description =
          "The target language. Selects the references in such a file, and BLEU's tokenizer.")
  private String target = "";

  @Option(names = "--json", description = "Write a JSON list.")
  private boolean json;

  @Option(names = "--sentence-level", description = "Score each line of one system separately.")
  private boolean sentenceLevel;

  @Option(
      names = "--confidence",
      description = "Compute 95%% confidence intervals (always on for several systems).")
  private boolean confidence;

  @Override
  protected void run(Context context) {
    List<Metric> unresolved =
        metricLists.stream()
            // A comma before key=value continues a metric's options.
            .flatMap(list -> Arrays.stream(list.split(",(?![^,:]*=)", -1)))
            .map(spec -> context.registry().get(Metric.class, spec))
            .toList();
    if (sentenceLevel && (confidence || systems.size() > 1)) {
      throw new UsageException(
          "--sentence-level takes one system, and does not support --confidence");
    }
    List<Path> files = systems.isEmpty() ? List.of(Path.of("-")) : systems;
    List<List<String>> references =
        referenceFiles.stream().map(file -> readReferences(file, context)).toList();
    List<SystemOutput> outputs = new ArrayList<>();
    for (Path file : files) {
      List<String> translations = readAll(file);
      requireEqualLengths(file, translations.size(), references);
      outputs.add(new SystemOutput(file.toString(), translations));
    }
    List<Metric> metrics =
        unresolved.stream().map(metric -> resolveMetric(metric, references)).toList();
    ScoreTable table =
        sentenceLevel
            ? ScoreTable.ofSentences(outputs.getFirst(), references, metrics, context)
            : ScoreTable.of(outputs, references, metrics, confidence, context);
    print(out -> out.writeLine(formatTable(table)));
  }

  private String formatTable(ScoreTable table) {
    if (json) {
      return ScoreJson.format(table, sentenceLevel);
    }
    return sentenceLevel ? table.toTsv() : table.toText();
  }

  private Metric resolveMetric(Metric metric, List<List<String>> references) {
    try {
      return metric.forTarget(Tokenizer.locale(target), references);
    } catch (UsageException e) {
      throw new UsageException(
          e.getMessage() + " (--metric takes the metric, and --tgt the language)");
    }
  }

  private List<String> readReferences(Path file, Context context) {
    return CorpusFiles.readReferences(
            new FileType.Request(file, source, target, getEncoding()), context)
        .orElseGet(() -> readAll(file));
  }

  private void requireEqualLengths(Path system, int lines, List<List<String>> references) {
    String name = isStandardStream(system) ? "standard input" : system.toString();
    for (int i = 0; i < references.size(); i++) {
      if (references.get(i).size() != lines) {
        throw new TolkException(
            name
                + " has "
                + lines
                + " lines but "
                + referenceFiles.get(i)
                + " has "
                + references.get(i).size()
                + "; expected one reference per line");
      }
    }
    if (lines == 0) {
      throw new TolkException(name + ": empty; there is nothing to score");
    }
  }
}
