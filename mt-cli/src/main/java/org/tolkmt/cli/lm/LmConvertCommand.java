package org.tolkmt.cli.lm;

import java.nio.file.Path;
import java.util.List;
import org.tolkmt.api.Context;
import org.tolkmt.cli.base.BaseCommand;
import org.tolkmt.lm.NgramModel;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "convert",
    description = "Converts a model to another format.",
    footer = "%nExample:%n  tolk lm convert en.arpa.gz --format compact --output en.lm")
final class LmConvertCommand extends BaseCommand {
  @Parameters(paramLabel = "MODEL", description = "The model, ARPA or binary.")
  private Path model = Path.of("");

  @Mixin private final LmOutput output = new LmOutput();

  @Override
  protected void run(Context context) {
    output.write(
        this,
        List.of(resolveInputPath(model)),
        (file, format) ->
            NgramModel.convert(
                LmCommand.resolveModelFile(model), getEncoding(), file, format, context));
  }
}
