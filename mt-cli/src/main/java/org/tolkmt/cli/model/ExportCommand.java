package org.tolkmt.cli.model;

import java.nio.file.Path;
import org.tolkmt.api.Context;
import org.tolkmt.cli.base.BaseCommand;
import org.tolkmt.pipeline.Moses;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Writes a classic model as a moses.ini with text tables and an ARPA file.",
    footer = "%nExample:%n  tolk export --model model moses-model")
public final class ExportCommand extends BaseCommand {
  @Parameters(paramLabel = "OUT", description = "A new or empty directory.")
  private Path out;

  @Option(
      names = "--model",
      required = true,
      paramLabel = "DIR",
      description = "The model directory.")
  private Path model;

  @Override
  protected void run(Context context) {
    Moses.exportModel(model, out, context);
  }
}
