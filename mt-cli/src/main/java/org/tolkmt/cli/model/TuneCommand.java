package org.tolkmt.cli.model;

import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.Context;
import org.tolkmt.cli.base.BaseCommand;
import org.tolkmt.pipeline.Retuner;
import org.tolkmt.pipeline.TranslationSystem;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    description = "Tunes a stored model again, starting from its weights.",
    footer = "%nExample:%n  tolk tune --model model --dev corpus/dev --tuner mert --metric chrf")
public final class TuneCommand extends BaseCommand {
  @Option(
      names = "--model",
      required = true,
      paramLabel = "DIR",
      description = "The model directory.")
  private Path model;

  @Option(
      names = "--dev",
      required = true,
      paramLabel = "DATA",
      description =
          "The development set: a path prefix for the model's language codes, or one bilingual file.")
  private Path development;

  @Option(names = "--tuner", paramLabel = "NAME", description = "The tuner (default: mira).")
  private @Nullable String tuner;

  @Option(
      names = "--metric",
      paramLabel = "NAME",
      description = "The metric to tune for (default: bleu).")
  private @Nullable String metric;

  @Option(
      names = "--rescorer",
      paramLabel = "NAME",
      description =
          "Add a rescorer to the model and tune only its weights, as in neural:model=DIR; 'none' removes it.")
  private @Nullable String rescorer;

  @Override
  protected void run(Context context) {
    Retuner retuner = TranslationSystem.retuner(model).context(context);
    Optional.ofNullable(tuner).ifPresent(retuner::tuner);
    Optional.ofNullable(metric).ifPresent(retuner::metric);
    Optional.ofNullable(rescorer).ifPresent(retuner::rescorer);
    retuner.tune(development, getEncoding()).close();
  }
}
