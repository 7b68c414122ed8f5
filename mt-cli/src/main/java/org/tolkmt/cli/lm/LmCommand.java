package org.tolkmt.cli.lm;

import java.nio.file.Path;
import java.util.List;
import org.tolkmt.cli.base.BaseCommand;
import picocli.CommandLine;
import picocli.CommandLine.Command;

@Command(
    description = "Estimates and uses n-gram language models.",
    mixinStandardHelpOptions = true,
    footer =
        "%nExample:%n  tolk lm train text.en --order 5 --output en.lm%n  tolk lm score en.lm test.en")
public final class LmCommand {
  private static final List<Class<?>> SUBCOMMANDS =
      List.of(
          LmTrainCommand.class,
          LmScoreCommand.Score.class,
          LmScoreCommand.Filter.class,
          LmGenerateCommand.class,
          LmMixCommand.class,
          LmConvertCommand.class);

  /**
   * Adds only the subcommand {@code requestedName}, for a faster start, or all if it names none.
   */
  public static CommandLine create(String requestedName) {
    CommandLine commandLine = new CommandLine(new LmCommand());
    List<Class<?>> requested =
        SUBCOMMANDS.stream()
            .filter(type -> type.getAnnotation(Command.class).name().equals(requestedName))
            .toList();
    (requested.isEmpty() ? SUBCOMMANDS : requested).forEach(commandLine::addSubcommand);
    return commandLine;
  }

  /// Resolves `-` to `/dev/stdin`, from which an ARPA model can be read.
  static Path resolveModelFile(Path name) {
    return BaseCommand.isStandardStream(name) ? Path.of("/dev/stdin") : name;
  }
}
