package org.tolkmt.cli.eval;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.Context;
import org.tolkmt.cli.base.BaseCommand;
import org.tolkmt.experiment.Experiment;
import org.tolkmt.experiment.Results;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Trains and compares a grid of systems, reusing their common stages.",
    footer = "%nExample:%n  tolk experiment grid.toml")
public final class ExperimentCommand extends BaseCommand {
  @Parameters(paramLabel = "FILE", description = "The grid in TOML: data, alternatives and seeds.")
  private Path file;

  @Option(
      names = "--output",
      paramLabel = "DIR",
      description =
          "The output directory for the models and the report (default: grid-results, for grid.toml).")
  private @Nullable Path output;

  @Option(names = "--json", description = "Write the results as JSON, instead of the table.")
  private boolean json;

  @Override
  protected void run(Context context) {
    Path outputDirectory =
        output != null
            ? output
            : Path.of(file.toString().replaceFirst("\\.toml$", "") + "-results");
    Results results = new Experiment(file, getEncoding(), context).run(outputDirectory);
    print(out -> out.writeLine(json ? results.toJson() : results.toTable()));
    if (!isQuiet()) {
      getConsole().err().println("The report is " + outputDirectory.resolve(Experiment.REPORT));
    }
  }
}
