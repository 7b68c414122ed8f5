package org.tolkmt.cli.data;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.Context;
import org.tolkmt.api.tune.Metric;
import org.tolkmt.cli.base.BaseCommand;
import org.tolkmt.core.io.TemporaryDirectory;
import org.tolkmt.pipeline.ParallelText;
import org.tolkmt.pipeline.Translation;
import org.tolkmt.pipeline.TranslationSystem;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    description = "Trains, tunes, translates and scores on a small bundled corpus.",
    footer = "%nExample:%n  tolk demo --model demo-model")
public final class DemoCommand extends BaseCommand {
  private static final int EXAMPLE_COUNT = 5;

  @Option(names = "--model", paramLabel = "DIR", description = "Keep the model in this directory.")
  private @Nullable Path model;

  @Override
  protected void run(Context context) {
    if (model != null) {
      runDemo(model, context);
      return;
    }
    try (TemporaryDirectory temporary = TemporaryDirectory.create()) {
      runDemo(temporary.getPath(), context);
    }
  }

  private void runDemo(Path modelDirectory, Context context) {
    ParallelText training = DemoCorpus.readSplit("train");
    ParallelText test = DemoCorpus.readSplit("test");
    List<String> translations;
    try (TranslationSystem system =
        TranslationSystem.trainer("de", "en")
            .context(context)
            .train(training)
            .tune(DemoCorpus.readSplit("dev"))
            .into(modelDirectory)) {
      translations = system.translate(test.source()).stream().map(Translation::text).toList();
    }
    double bleu =
        context.registry().get(Metric.class, "bleu").score(translations, List.of(test.target()));
    print(out -> {
      out.formatLine(
          "\nTrained on %d model-written German-English pairs. Some sentences it has not seen:\n",
          training.size());
      for (int i = 0; i < EXAMPLE_COUNT; i++) {
        out.formatLine("  %s\n    -> %s", test.source().get(i), translations.get(i));
      }
      out.formatLine("\nBLEU = %.2f on %d test sentences\n", bleu, test.size());
      out.writeLine("Next, train on real data:\n");
      out.writeLine("  ./tolk data get multi30k multi30k");
      out.writeLine(
          "  ./tolk train --src en --tgt de --train multi30k/train --dev multi30k/dev --model model");
      out.writeLine("  echo 'Two dogs play in the snow.' | ./tolk translate --model model");
    });
  }
}
