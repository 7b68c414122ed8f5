package org.tolkmt.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.tolkmt.core.corpus.MosesText;
import org.tolkmt.core.corpus.WhiteSpace;
import org.tolkmt.core.io.LineReader;

/// Measures Tolk's latency: the demo, a single line, and time as a function of sentence length.
final class Latency {
  private static final int RUN_COUNT = 5;
  private static final int WORD_COUNT = 40_000;

  private Latency() {}

  static void run(ProcessTimer timer, Path model, Path text) throws IOException {
    List<String> lines = LineReader.readAll(text, UTF_8).stream().map(MosesText::unescape).toList();
    ProcessTimer.printHeader("Whole process, median of " + RUN_COUNT, "Time");
    ProcessTimer.printRow("The demo | %.1f s", measureMedianSeconds(timer, "demo"));
    List<String> words = WhiteSpace.split(String.join(" ", lines)).subList(0, WORD_COUNT);
    Path first = timer.write("first", List.of(String.join(" ", words.subList(0, 25))));
    ProcessTimer.printRow(
        "One line of 25 words | %.2f s",
        measureMedianSeconds(timer, "translate", "--model", model, first));
    for (int length : List.of(20, 200, 2000)) {
      Path input =
          timer.write(
              "cut",
              IntStream.range(0, WORD_COUNT / length)
                  .mapToObj(i -> String.join(" ", words.subList(i * length, (i + 1) * length)))
                  .toList());
      ProcessTimer.printRow(
          "%d words in lines of %d | %.1f s",
          WORD_COUNT,
          length,
          measureMedianSeconds(
              timer, "translate", "--model", model, "--no-split", "--threads", 2, input));
    }
  }

  private static double measureMedianSeconds(ProcessTimer timer, Object... command)
      throws IOException {
    double[] seconds = new double[RUN_COUNT];
    for (int run = 0; run < RUN_COUNT; run++) {
      seconds[run] = timer.runTolk(command).seconds();
    }
    Arrays.sort(seconds);
    return seconds[RUN_COUNT / 2];
  }
}
