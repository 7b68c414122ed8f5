package org.tolkmt.cli.lm;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.Context;
import org.tolkmt.api.text.Tokenizer;
import org.tolkmt.cli.base.BaseCommand;
import org.tolkmt.core.ProcessLocal;
import org.tolkmt.lm.NgramModel;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/// A command that queries a language model.
abstract class LmQueryCommand extends BaseCommand {
  @Parameters(index = "0", paramLabel = "MODEL", description = "The model, ARPA or binary.")
  private Path file = Path.of("");

  @Option(
      names = "--tokenizer",
      paramLabel = "NAME",
      description = "The tokenizer (default: the one that the model was trained with).")
  private @Nullable String tokenizerSpec;

  /// A model and the tokenizer for its input.
  record LoadedModel(NgramModel model, Tokenizer tokenizer) {}

  abstract void run(ProcessLocal<LoadedModel> loaded, Context context);

  @Override
  protected final void run(Context context) {
    Path path = LmCommand.resolveModelFile(file);
    String encoding = getEncoding().name();
    String spec = tokenizerSpec;
    ProcessLocal<LoadedModel> loaded =
        new ProcessLocal<>(() -> {
          NgramModel model = NgramModel.open(path, Charset.forName(encoding), context);
          return new LoadedModel(
              model,
              context
                  .registry()
                  .get(Tokenizer.class, Objects.requireNonNullElse(spec, model.tokenizer())));
        });
    loaded.get();
    run(loaded, context);
  }
}
