package org.tolkmt.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.search.Hypothesis;
import org.tolkmt.benchmarks.ProcessTimer.TimedRun;
import org.tolkmt.core.corpus.MosesText;
import org.tolkmt.core.corpus.WhiteSpace;
import org.tolkmt.core.io.LineReader;
import org.tolkmt.pipeline.Translation;
import org.tolkmt.pipeline.TranslationSystem;

/// Compares Moses2, with its binary phrase table, and Tolk, with the same model imported, on the
/// same tokenised input.
final class DecodingComparison {
  private static final List<Integer> MOSES_POP_LIMITS = List.of(50, 400, 1000);
  private static final List<Integer> TOLK_POP_LIMITS = List.of(25, 50, 100, 200, 400, 1000);
  private static final int AGREEMENT_LINES = 300;

  private final ProcessTimer timer;
  private final Path ini;
  private final List<String> text;

  private record Result(TimedRun run, double meanScore) {}

  /// Imports the model. `text` is Moses-escaped. The directory of `ini` (`NAME.ini`) must also
  /// contain `NAME.text.ini`, the configuration with text tables.
  DecodingComparison(ProcessTimer timer, Path ini, Path text) throws IOException {
    this.timer = timer;
    this.ini = ini;
    this.text =
        LineReader.readAll(text, UTF_8).stream()
            .filter(line -> !line.isBlank())
            .distinct()
            .toList();
    timer.runTolk(
        "import",
        ini.toString().replaceFirst("\\.ini$", ".text.ini"),
        "--model",
        timer.resolve("model"));
    // This also brings both models' files into the page cache.
    compareScores();
  }

  /// Prints a row for each of `configurations`, which have the form `THREADS:POPS:N_BEST:LINES`.
  void printTable(List<String> configurations) throws IOException {
    ProcessTimer.printHeader(
        "Threads",
        "Pops",
        "N-best",
        "Lines",
        "Moses2",
        "Tolk",
        "Ratio",
        "CPU ratio",
        "Moses2's score",
        "Tolk's score",
        "Moses2's memory",
        "Tolk's memory");
    for (String configuration : configurations) {
      int[] n = Arrays.stream(configuration.split(":", -1)).mapToInt(Integer::parseInt).toArray();
      if (n.length != 4 || n[3] > text.size()) {
        throw new TolkException(
            configuration
                + ": expected THREADS:POPS:N_BEST:LINES, with LINES at most the input's "
                + text.size()
                + " distinct lines");
      }
      Result moses = runMoses2(n[0], n[1], n[2], n[3]);
      Result tolk = runTolk(n[0], n[1], n[2], n[3]);
      ProcessTimer.printRow(
          "%d | %d | %d | %d | %.1f s | %.1f s | %.1fx | %.1fx | %.3f | %.3f | %.0f MB | %.0f MB",
          n[0],
          n[1],
          n[2],
          n[3],
          moses.run.seconds(),
          tolk.run.seconds(),
          moses.run.seconds() / tolk.run.seconds(),
          moses.run.cpuSeconds() / tolk.run.cpuSeconds(),
          moses.meanScore,
          tolk.meanScore,
          moses.run.megabytes(),
          tolk.run.megabytes());
    }
  }

  /** Plots model score against time, for the whole text and 2 threads. */
  void plotCurve(Path svg) throws IOException {
    Plot plot = new Plot("seconds, whole process", "mean model score");
    ProcessTimer.printHeader("Decoder", "Pops", "Time", "Score");
    for (String decoder : List.of("Moses2", "Tolk")) {
      for (int popLimit : decoder.equals("Tolk") ? TOLK_POP_LIMITS : MOSES_POP_LIMITS) {
        Result result =
            decoder.equals("Tolk")
                ? runTolk(2, popLimit, 1, text.size())
                : runMoses2(2, popLimit, 1, text.size());
        plot.add(
            decoder + ", by pop limit",
            Integer.toString(popLimit),
            result.run.seconds(),
            result.meanScore);
        ProcessTimer.printRow(
            "%s | %d | %.1f s | %.3f", decoder, popLimit, result.run.seconds(), result.meanScore);
      }
    }
    Files.writeString(svg, plot.toSvg());
  }

  private Result runMoses2(int threads, int popLimit, int nBest, int lineCount) throws IOException {
    List<Object> command =
        new ArrayList<>(
            List.of(
                ProcessTimer.getMoses2Path(),
                "-f",
                ini,
                "-threads",
                threads,
                "-cube-pruning-pop-limit",
                popLimit,
                "-output-hypo-score"));
    if (nBest > 1) {
      command.addAll(List.of("-n-best-list", timer.resolve("n-best"), nBest, "distinct"));
    }
    TimedRun run =
        timer.runPeer(timer.write("escaped", text.subList(0, lineCount)), command.toArray());
    return new Result(
        run,
        run.lines().stream()
                .mapToDouble(line -> Double.parseDouble(WhiteSpace.split(line).get(0)))
                .sum()
            / lineCount);
  }

  private Result runTolk(int threads, int popLimit, int nBest, int lineCount) throws IOException {
    Path input =
        timer.write("plain", text.stream().limit(lineCount).map(MosesText::unescape).toList());
    TimedRun run =
        timer.runTolk(
            "translate",
            "--model",
            timer.resolve("model"),
            "--threads",
            threads,
            "--pop-limit",
            popLimit,
            "--n-best",
            nBest,
            input);
    Map<String, Double> best = new HashMap<>();
    run.lines()
        .forEach(line ->
            best.putIfAbsent(
                line.substring(0, line.indexOf(' ')),
                Double.valueOf(line.substring(line.lastIndexOf(' ')))));
    return new Result(run, best.values().stream().mapToDouble(score -> score).sum() / lineCount);
  }

  /// Prints the maximum score difference over the lines for which both decoders return the same
  /// derivation. It should be only rounding error.
  private void compareScores() throws IOException {
    List<String> lines = text.subList(0, Math.min(AGREEMENT_LINES, text.size()));
    List<String> mosesOutput =
        timer
            .runPeer(
                timer.write("escaped", lines),
                ProcessTimer.getMoses2Path(),
                "-f",
                ini,
                "-threads",
                2,
                "-output-hypo-score",
                "-report-segmentation")
            .lines();
    List<Translation> tolkOutput =
        TranslationSystem.load(timer.resolve("model"))
            .translate(lines.stream().map(MosesText::unescape).toList());
    int sameDerivationCount = 0;
    double maxDifference = 0;
    for (int line = 0; line < lines.size(); line++) {
      List<String> words = WhiteSpace.split(MosesText.unescape(mosesOutput.get(line)));
      Hypothesis best = tolkOutput.get(line).sentences().getFirst();
      String derivation =
          best.spans().stream()
              .map(span ->
                  String.join(" ", best.tokens().subList(span.targetStart(), span.targetEnd()))
                      + " |"
                      + span.sourceStart()
                      + "-"
                      + (span.sourceEnd() - 1)
                      + "|")
              .collect(Collectors.joining(" "));
      if (derivation.equals(String.join(" ", words.subList(1, words.size())))) {
        sameDerivationCount++;
        maxDifference =
            Math.max(
                maxDifference,
                Math.abs(tolkOutput.get(line).score() - Double.parseDouble(words.get(0))));
      }
    }
    System.out.printf(
        Locale.ROOT,
        "%nThe same derivation for %d of %d lines; their scores differ by at most %.5f%n",
        sameDerivationCount,
        lines.size(),
        maxDifference);
  }
}
