package org.tolkmt.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.text.Tokenizer;
import org.tolkmt.benchmarks.ProcessTimer.TimedRun;
import org.tolkmt.core.Plugins;
import org.tolkmt.core.io.LineReader;

/// Compares `tolk lm` with KenLM's programs.
final class LanguageModelComparison {
  private static final int THREADS = 2;
  private static final int QUERY_COPY_COUNT = 8;

  /** The highest order that KenLM's queries are compiled for by default. */
  private static final int KENLM_MAX_ORDER = 6;

  private final ProcessTimer timer;
  private final Path text;
  private final int order;
  private final String tokenizer;

  LanguageModelComparison(ProcessTimer timer, Path text, int order, String tokenizer) {
    this.timer = timer;
    this.text = text;
    this.order = order;
    this.tokenizer = tokenizer;
  }

  /// Times estimation. KenLM receives tokenised text, and that tokenisation is not timed.
  void estimate() throws IOException {
    Path tokenized = writeTokenized(text, tokenizer, 1);
    ProcessTimer.printHeader("Job", "Time", "Memory", "Size");
    TimedRun lmplz =
        timer.runPeer(
            tokenized,
            getKenlmTool("lmplz"),
            "-o",
            order,
            "-S",
            "4G",
            "-T",
            timer.resolve(""),
            "--discount_fallback");
    Files.move(lmplz.output(), timer.resolve("kenlm.arpa"));
    printRow("lmplz", lmplz, "kenlm.arpa");
    if (order <= KENLM_MAX_ORDER) {
      printRow(
          "build_binary",
          timer.runPeer(
              null,
              getKenlmTool("build_binary"),
              timer.resolve("kenlm.arpa"),
              timer.resolve("probing")),
          "probing");
    }
    printRow("Tolk, to ARPA", train("tolk.arpa"), "tolk.arpa");
    printRow("Tolk, to the fast layout", train("fast"), "fast");
    printRow("Tolk, the same with --memory 512M", train("tight", "--memory", "512M"), "tight");
    printRow("Tolk, to the compact layout", train("compact", "--format", "compact"), "compact");
    printRow(
        "Tolk, from lmplz's ARPA to the fast layout",
        timer.runTolk(
            "lm",
            "convert",
            timer.resolve("kenlm.arpa"),
            "--output",
            timer.resolve("converted"),
            "--threads",
            THREADS),
        "converted");
    System.out.println(
        "\nThe same bytes with less memory: "
            + (Files.mismatch(timer.resolve("fast"), timer.resolve("tight")) < 0));
    System.out.println(ArpaDifference.of(timer.resolve("kenlm.arpa"), timer.resolve("tolk.arpa")));
  }

  private TimedRun train(String output, String... options) throws IOException {
    return timer.runTolk(
        Stream.concat(
                Stream.<Object>of(
                    "lm",
                    "train",
                    text,
                    "--order",
                    order,
                    "--tokenizer",
                    tokenizer,
                    "--threads",
                    THREADS,
                    "--output",
                    timer.resolve(output)),
                Stream.of(options))
            .toArray());
  }

  private void printRow(String job, TimedRun run, String output) throws IOException {
    ProcessTimer.printRow(
        "%s | %.1f s | %.0f MB | %.1f MB",
        job, run.seconds(), run.megabytes(), Files.size(timer.resolve(output)) / 1e6);
  }

  /// Times the scoring of [#QUERY_COPY_COUNT] tokenised copies of `raw`. Call [#estimate] first.
  void query(Path raw) throws IOException {
    Path queries = writeTokenized(raw, "standard", QUERY_COPY_COUNT);
    ProcessTimer.printHeader("Job", "Time", "Memory", "Size");
    printRow(
        "build_binary, 8-bit trie",
        timer.runPeer(
            null,
            getKenlmTool("build_binary"),
            "-q",
            8,
            "-b",
            8,
            "-a",
            255,
            "trie",
            timer.resolve("kenlm.arpa"),
            timer.resolve("trie")),
        "trie");
    ProcessTimer.printHeader("Scoring", "Times", "Result");
    Map<String, String> times = new LinkedHashMap<>();
    Map<String, String> results = new HashMap<>();
    // Alternate the two fast layouts, because memory bandwidth varies on a shared machine.
    for (String model :
        List.of("trie", "compact", "probing", "fast", "probing", "fast", "probing", "fast")) {
      boolean isTolk = model.equals("fast") || model.equals("compact");
      TimedRun run =
          isTolk
              ? timer.runTolk("lm", "score", timer.resolve(model), queries, "--threads", THREADS)
              : timer.runPeer(
                  queries,
                  getKenlmTool("query"),
                  "-v",
                  "sentence",
                  "-v",
                  "summary",
                  timer.resolve(model));
      List<String> lines =
          isTolk
              ? LineReader.readAll(timer.resolve("log"), StandardCharsets.ISO_8859_1)
              : run.lines();
      times.merge(model, run.seconds() + " s", (a, b) -> a + ", " + b);
      results.put(
          model, String.join("; ", lines.subList(lines.size() - (isTolk ? 1 : 4), lines.size())));
    }
    times.forEach((model, seconds) ->
        ProcessTimer.printRow("%s | %s | %s", model, seconds, results.getOrDefault(model, "")));
    Path ids =
        timer
            .runPeer(queries, getKenlmTool("kenlm_benchmark"), "-v", "-m", timer.resolve("probing"))
            .output();
    ProcessTimer.printHeader(
        "Million queries a second", "kenlm_benchmark", "Word by word", "Batches");
    for (int threads = 1; threads <= THREADS; threads++) {
      String rate =
          timer
              .runPeer(
                  ids,
                  getKenlmTool("kenlm_benchmark"),
                  "-q",
                  "-t",
                  threads,
                  "-m",
                  timer.resolve("probing"))
              .lines()
              .stream()
              .filter(line -> line.startsWith("Queries per second"))
              .findFirst()
              .orElseThrow();
      ProcessTimer.printRow(
          "%d threads | %.1f | %.1f | %.1f",
          threads,
          Double.parseDouble(rate.substring(rate.lastIndexOf(' '))) / 1e6,
          measureWarmThroughput("wordByWord", queries, threads),
          measureWarmThroughput("batch", queries, threads));
    }
  }

  private double measureWarmThroughput(String method, Path queries, int threads) {
    try {
      return new Runner(
                  new OptionsBuilder()
                      .include("LanguageModelBenchmark." + method)
                      .param("model", timer.resolve("fast").toString())
                      .param("input", queries.toString())
                      .threads(threads)
                      .verbosity(VerboseMode.SILENT)
                      .build())
              .runSingle()
              .getPrimaryResult()
              .getScore()
          / 1e6;
    } catch (RunnerException e) {
      throw new TolkException("JMH failed: " + e.getMessage(), e);
    }
  }

  private Path writeTokenized(Path file, String spec, int copyCount) throws IOException {
    Tokenizer splitter = Plugins.defaultContext().registry().get(Tokenizer.class, spec);
    List<String> lines =
        LineReader.readAll(file, UTF_8).stream()
            .map(line -> String.join(" ", splitter.tokenizeToStrings(line, Locale.ENGLISH)))
            .toList();
    return timer.write(
        spec + "." + copyCount,
        Collections.nCopies(copyCount, lines).stream().flatMap(List::stream).toList());
  }

  private static Path getKenlmTool(String program) {
    return ProcessTimer.getEnvironmentPath("PEERS").resolve("kenlm/build/bin").resolve(program);
  }
}
