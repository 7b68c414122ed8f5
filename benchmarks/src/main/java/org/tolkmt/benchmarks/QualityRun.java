package org.tolkmt.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.tolkmt.benchmarks.ProcessTimer.TimedRun;
import org.tolkmt.core.io.LineReader;
import org.tolkmt.pipeline.ParallelText;

/// Trains a system once per seed, and scores its translations with sacreBLEU.
record QualityRun(ProcessTimer timer, Path data, String source, String target) {
  private static final int THREADS = 2;

  /// Prints a row for each seed from 1 to `seedCount`. `dataSet` is `dev` or `test`.
  void run(String dataSet, int seedCount, List<String> options) throws IOException {
    Path references =
        timer.write(
            "references",
            LineReader.readAll(ParallelText.find(data.resolve(dataSet), target), UTF_8));
    ProcessTimer.printHeader("Seed", "Training", "Memory", "Translating", "BLEU", "chrF");
    for (int seed = 1; seed <= seedCount; seed++) {
      Path model = timer.resolve("model" + seed);
      List<Object> train =
          new ArrayList<>(
              List.of(
                  "train",
                  "--src",
                  source,
                  "--tgt",
                  target,
                  "--model",
                  model,
                  "--seed",
                  seed,
                  "--threads",
                  THREADS));
      train.addAll(List.of("--train", data.resolve("train"), "--dev", data.resolve("dev")));
      train.addAll(options);
      TimedRun training = timer.runTolk(train.toArray());
      TimedRun translation =
          timer.runTolk(
              "translate",
              "--model",
              model,
              "--threads",
              THREADS,
              ParallelText.find(data.resolve(dataSet), source));
      ProcessTimer.printRow(
          "%d | %.1f s | %.0f MB | %.1f s | %s | %s",
          seed,
          training.seconds(),
          training.megabytes(),
          translation.seconds(),
          timer.runSacreBleu(translation.output(), references, "bleu").lines().get(0),
          timer.runSacreBleu(translation.output(), references, "chrf").lines().get(0));
    }
  }
}
