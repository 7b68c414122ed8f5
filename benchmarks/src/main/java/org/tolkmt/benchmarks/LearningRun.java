package org.tolkmt.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.io.file.PathUtils;
import org.tolkmt.api.tune.Metric;
import org.tolkmt.core.Plugins;
import org.tolkmt.pipeline.Corrections;
import org.tolkmt.pipeline.ParallelText;
import org.tolkmt.pipeline.Translation;
import org.tolkmt.pipeline.TranslationSystem;

/// Measures the BLEU gain of online learning: each line is translated before its reference is added
/// as a correction.
final class LearningRun {
  private LearningRun() {}

  static void run(ProcessTimer timer, Path original, Path source, Path references)
      throws IOException {
    ParallelText text = ParallelText.read(source, references, UTF_8);
    Path model = timer.resolve("model");
    PathUtils.copyDirectory(original, model);
    Metric bleu = Plugins.defaultContext().registry().get(Metric.class, "bleu");
    try (TranslationSystem system = TranslationSystem.load(model);
        TranslationSystem learning = system.withLearning()) {
      List<String> before =
          system.translate(text.source()).stream().map(Translation::text).toList();
      List<String> after = new ArrayList<>();
      int repeatedCount = 0;
      Set<String> seen = new HashSet<>();
      for (int line = 0; line < text.size(); line++) {
        after.add(learning.translate(text.source().get(line)).text());
        learning
            .corrections()
            .add(List.of(new Corrections.Pair(text.source().get(line), text.target().get(line))));
        repeatedCount += seen.add(text.source().get(line)) ? 0 : 1;
      }
      ProcessTimer.printHeader(
          text.size() + " lines, of which " + repeatedCount + " repeat", "BLEU");
      ProcessTimer.printRow("As trained | %.2f", bleu.score(before, List.of(text.target())));
      ProcessTimer.printRow(
          "Learning each reference afterwards | %.2f", bleu.score(after, List.of(text.target())));
    }
  }
}
