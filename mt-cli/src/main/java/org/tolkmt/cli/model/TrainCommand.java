package org.tolkmt.cli.model;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.Context;
import org.tolkmt.cli.base.BaseCommand;
import org.tolkmt.cli.base.SparkOption;
import org.tolkmt.pipeline.Trainer;
import org.tolkmt.pipeline.TrainingConfig;
import org.tolkmt.pipeline.TrainingReport;
import org.tolkmt.pipeline.config.TrainingOption;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

@Command(
    description = "Trains and tunes a translation model on raw parallel text.",
    footer = {
      "%nDATA is a prefix: 'corpus/train' finds corpus/train.de and corpus/train.en, compressed or not.",
      "Or it is one file with both sides: TSV, CSV, TMX, XLIFF, PO, or WMT's SGML or XML.",
      "A NAME may carry options, as in lm:order=3. 'tolk plugins' lists them all.",
      "%nExample:%n  tolk train --src de --tgt en --train corpus/train --dev corpus/dev --model model"
    })
public final class TrainCommand extends BaseCommand {
  private static final int AFTER_TRAINING_OPTIONS = 100;

  @Option(
      names = "--model",
      required = true,
      paramLabel = "DIR",
      description = "The model directory: new, or that of a model to replace.")
  private Path model;

  @Option(
      names = "--config",
      order = AFTER_TRAINING_OPTIONS,
      paramLabel = "FILE",
      description =
          "A TOML file with any of the options from --src on. The command line overrides it.")
  private @Nullable Path configFile;

  @Option(
      names = "--cache",
      order = AFTER_TRAINING_OPTIONS + 1,
      paramLabel = "DIR",
      description = "The directory in which to cache all stages, for reuse by other models.")
  private @Nullable Path cache;

  @Mixin final SparkOption spark = new SparkOption();

  private TrainCommand() {}

  /// Creates the command, with an option for each [TrainingOption].
  public static CommandSpec create() {
    CommandSpec command = CommandSpec.forAnnotatedObject(new TrainCommand());
    for (TrainingOption option : TrainingOption.values()) {
      command.addOption(
          OptionSpec.builder("--" + option.getKey())
              .order(command.options().size())
              .paramLabel(option.getLabel())
              .type(option.isRepeatable() ? String[].class : String.class)
              .description(option.getDescription() + (option.isRepeatable() ? " Repeatable." : ""))
              .build());
    }
    return command;
  }

  @Override
  protected void run(Context context) {
    TrainingConfig config =
        configFile == null ? TrainingConfig.EMPTY : TrainingConfig.read(configFile);
    for (TrainingOption option : TrainingOption.values()) {
      List<String> given =
          getCommandSpec().findOption("--" + option.getKey()).originalStringValues();
      config = given.isEmpty() ? config : config.withOverrides(option, given, context.registry());
    }
    Trainer trainer = config.createTrainer(context, getEncoding(), this::readAll);
    Optional.ofNullable(cache).ifPresent(trainer::cache);
    if (!isQuiet()) {
      trainer.report(report -> printSummary(report, getConsole().err()));
    }
    trainer.into(model).close();
  }

  private void printSummary(TrainingReport report, PrintWriter err) {
    err.printf(Locale.ROOT, "%nTrained on %d pairs%n", report.pairs());
    report
        .dropped()
        .forEach(
            (reason, pairs) -> err.printf(Locale.ROOT, "Dropped %d where %s%n", pairs, reason));
    Map<String, Double> seconds = new LinkedHashMap<>();
    report.stages().forEach(cost -> seconds.merge(cost.parseKind(), cost.seconds(), Double::sum));
    seconds.forEach((kind, time) -> err.printf(Locale.ROOT, "  %-20s %7.1f s%n", kind, time));
    report
        .score()
        .ifPresent(score ->
            err.printf(
                Locale.ROOT,
                "Development %s: %.2f  %s%n",
                report.metric(),
                score,
                report.signature()));
    report
        .unknownWords()
        .ifPresent(fraction ->
            err.printf(
                Locale.ROOT, "Unknown words in the development set: %.1f%%%n", 100 * fraction));
    err.println(spark.restoreUris("The model is in " + model));
  }
}
