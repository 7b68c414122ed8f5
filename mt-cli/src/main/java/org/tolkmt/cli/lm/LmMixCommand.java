package org.tolkmt.cli.lm;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.Context;
import org.tolkmt.api.UsageException;
import org.tolkmt.api.text.Tokenizer;
import org.tolkmt.cli.base.BaseCommand;
import org.tolkmt.lm.Mixture;
import org.tolkmt.lm.NgramModel;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "mix",
    description =
        "Interpolates models into one. With neither --weights nor --dev, the weights are uniform.",
    footer = "%nExample:%n  tolk lm mix news.lm web.arpa --dev held-out.en --output mixed.lm")
final class LmMixCommand extends BaseCommand {
  @Parameters(arity = "2..*", paramLabel = "MODEL", description = "The models, ARPA or binary.")
  private List<Path> files = new ArrayList<>();

  @Mixin private final LmOutput output = new LmOutput();

  @Option(
      names = "--weights",
      split = ",",
      paramLabel = "WEIGHT",
      description = "A weight for each model, as in 0.7,0.3.")
  private List<Double> explicitWeights = new ArrayList<>();

  @Option(
      names = "--dev",
      paramLabel = "TEXT",
      description = "Held-out text to fit the weights on.")
  private @Nullable Path heldOut;

  @Override
  protected void run(Context context) {
    if (heldOut != null && !explicitWeights.isEmpty()) {
      throw new UsageException("give --weights or --dev, not both");
    }
    ArpaDetector.rejectArpa(heldOut, getEncoding());
    List<Path> inputs =
        Stream.concat(files.stream(), Stream.ofNullable(heldOut).map(BaseCommand::resolveInputPath))
            .toList();
    output.write(
        this,
        inputs,
        (file, format) -> {
          List<NgramModel> models =
              files.stream()
                  .map(model ->
                      NgramModel.open(LmCommand.resolveModelFile(model), getEncoding(), context))
                  .toList();
          Mixture mixture = new Mixture(models);
          mixture.save(
              computeWeights(
                  mixture, context.registry().get(Tokenizer.class, models.get(0).tokenizer())),
              file,
              format,
              context);
        });
  }

  private double[] computeWeights(Mixture mixture, Tokenizer tokenizer) {
    if (heldOut == null) {
      return (explicitWeights.isEmpty() ? Collections.nCopies(files.size(), 1.0) : explicitWeights)
          .stream().mapToDouble(Double::doubleValue).toArray();
    }
    double[] weights =
        mixture.fitWeights(
            readAll(heldOut).stream()
                .map(line -> tokenizer.tokenizeToStrings(line, Locale.ROOT))
                .toList());
    for (int k = 0; k < weights.length; k++) {
      getConsole().err().printf(Locale.ROOT, "weight %.4f for %s%n", weights[k], files.get(k));
    }
    return weights;
  }
}
