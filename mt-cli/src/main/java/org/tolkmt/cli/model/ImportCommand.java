package org.tolkmt.cli.model;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.Context;
import org.tolkmt.api.UsageException;
import org.tolkmt.cli.base.BaseCommand;
import org.tolkmt.pipeline.Moses;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "Converts a Moses model into a Tolk model, which takes tokenized, unescaped text.",
    footer = "%nExample:%n  tolk import working/model/moses.ini --src fr --tgt en --model model")
public final class ImportCommand extends BaseCommand {
  @Parameters(
      paramLabel = "INI",
      description = "A moses.ini that names text tables and ARPA files.")
  private Path ini;

  @Option(
      names = "--model",
      required = true,
      paramLabel = "DIR",
      description = "The model directory: new, or that of a model to replace.")
  private Path model;

  @Option(
      names = "--src",
      paramLabel = "LANG",
      description = "The source language, such as fr. Tuning selects corpus files by it.")
  private @Nullable String sourceLanguage;

  @Option(names = "--tgt", paramLabel = "LANG", description = "The target language, such as en.")
  private @Nullable String targetLanguage;

  @Override
  protected void run(Context context) {
    if (sourceLanguage != null && targetLanguage != null) {
      Moses.importModel(ini, model, sourceLanguage, targetLanguage, context);
    } else if (sourceLanguage == null && targetLanguage == null) {
      Moses.importModel(ini, model, context);
    } else {
      throw new UsageException("--src and --tgt must be given together");
    }
  }
}
