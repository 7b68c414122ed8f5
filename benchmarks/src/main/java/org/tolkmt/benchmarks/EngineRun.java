package org.tolkmt.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.tolkmt.api.tune.Metric;
import org.tolkmt.core.Plugins;
import org.tolkmt.core.corpus.WhiteSpace;
import org.tolkmt.core.io.Lines;
import org.tolkmt.pipeline.ParallelText;

/// Measures the BLEU and speed of trained models on one tokenised test set, and plots BLEU by
/// sentence length.
final class EngineRun {
  /// The number of equal-sized sentence length buckets. Each is one point in the plot.
  private static final int GROUP_COUNT = 5;

  private EngineRun() {}

  static void run(ProcessTimer timer, Path source, Path references, Path svg, List<String> models)
      throws IOException {
    ParallelText text = ParallelText.read(source, references, UTF_8);
    Metric bleu = Plugins.defaultContext().registry().get(Metric.class, "bleu:tokenize=none");
    IntUnaryOperator length = line -> WhiteSpace.split(text.source().get(line)).size();
    int[] byLength =
        IntStream.range(0, text.size())
            .boxed()
            .sorted(Comparator.comparingInt(length::applyAsInt))
            .mapToInt(line -> line)
            .toArray();
    Plot plot = new Plot("mean words in the source", "BLEU");
    ProcessTimer.printHeader("Model", "BLEU", "Sentences a second", "Memory");
    for (String model : models) {
      String name = String.valueOf(Path.of(model).getFileName());
      ProcessTimer.TimedRun run = timer.runTolk("translate", "--quiet", "--model", model, source);
      List<String> output = run.lines();
      ProcessTimer.printRow(
          "%s | %.2f | %.0f | %.0f MB",
          name,
          bleu.score(output, List.of(text.target())),
          text.size() / run.seconds(),
          run.megabytes());
      for (int group = 0; group < GROUP_COUNT; group++) {
        int[] lines =
            Arrays.copyOfRange(
                byLength,
                group * text.size() / GROUP_COUNT,
                (group + 1) * text.size() / GROUP_COUNT);
        double score =
            bleu.score(Lines.select(output, lines), List.of(Lines.select(text.target(), lines)));
        plot.add(name, "", Arrays.stream(lines).map(length).average().orElse(0), score);
      }
    }
    Files.writeString(svg, plot.toSvg());
  }
}
