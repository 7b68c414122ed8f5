package org.tolkmt.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.tolkmt.api.Context;
import org.tolkmt.api.Subcommand;
import org.tolkmt.api.TolkException;
import org.tolkmt.cli.base.Console;
import org.tolkmt.cli.base.RootCommand;
import org.tolkmt.core.Plugins;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;

/// The entry point. The exit status is 0 on success, 2 for a usage error and 1 for any other error.
@Command(
    name = "tolk",
    description = "Trains, runs and scores machine translation systems.",
    mixinStandardHelpOptions = true,
    versionProvider = Tolk.Version.class,
    synopsisSubcommandLabel = "COMMAND",
    footer = "%nStart with: tolk demo%nFor a command's options: tolk train --help")
public final class Tolk implements RootCommand {
  private static final String PLUGINS = "--plugins";

  private final Console console;
  private final Context context;

  @CommandLine.Option(
      names = PLUGINS,
      paramLabel = "DIR",
      description = "A plugin directory or jar. Repeatable.")
  List<Path> plugins = new ArrayList<>();

  private Tolk(Console console, Context context) {
    this.console = console;
    this.context = context;
  }

  public static void main(String[] args) {
    System.exit(run(Console.system(), args));
  }

  /** Runs a command, and returns its exit status. */
  static int run(Console console, String... args) {
    ErrorHandler errorHandler = new ErrorHandler(console.err(), List.of(args).contains("--debug"));
    try {
      return new Tolk(console, Plugins.contextWith(listPluginPaths(args)))
          .createCommandLine(args)
          .setOut(new PrintWriter(console.out(), true, UTF_8))
          .setErr(console.err())
          .setExpandAtFiles(false)
          .setParameterExceptionHandler((e, arguments) -> errorHandler.reportUsage(e))
          .setExecutionExceptionHandler((e, command, parsed) -> errorHandler.report(e))
          .execute(args);
    } catch (TolkException | OutOfMemoryError | LinkageError e) {
      return errorHandler.report(e);
    }
  }

  /// Returns the `tolk.plugins` directory, which the launcher sets, then each `--plugins` path.
  private static List<Path> listPluginPaths(String[] args) {
    List<Path> paths = new ArrayList<>();
    Optional.ofNullable(System.getProperty("tolk.plugins"))
        .map(Path::of)
        .filter(Files::exists)
        .ifPresent(paths::add);
    for (int i = 0; i < args.length && !args[i].equals("--"); i++) {
      if (args[i].startsWith(PLUGINS + "=")) {
        paths.add(Path.of(args[i].substring(PLUGINS.length() + 1)));
      } else if (args[i].equals(PLUGINS) && i + 1 < args.length) {
        paths.add(Path.of(args[++i]));
      }
    }
    return paths;
  }

  /// Builds the parser. If `args` starts with a built-in command, adds only that one, because
  /// reading annotations dominates start-up.
  CommandLine createCommandLine(String... args) {
    String requestedName = args.length > 0 ? args[0] : "";
    CommandLine commandLine = new CommandLine(this);
    for (BuiltInCommand command : BuiltInCommand.values()) {
      if (command.getCommandName().equals(requestedName)) {
        command.requireModule();
        return commandLine.addSubcommand(
            requestedName, command.create(args.length > 1 ? args[1] : ""));
      }
    }
    for (BuiltInCommand command : BuiltInCommand.values()) {
      if (command.isPresent()) {
        commandLine.addSubcommand(command.getCommandName(), command.create(""));
      }
    }
    for (Subcommand command : context.registry().getAll(Subcommand.class)) {
      if (!commandLine.getSubcommands().containsKey(command.name())) {
        commandLine.addSubcommand(command.name(), PluginCommand.of(command));
      }
    }
    return commandLine;
  }

  /// Returns the root of the command tree that contains `command`.
  static Tolk of(CommandSpec command) {
    return (Tolk) command.root().userObject();
  }

  @Override
  public Console console() {
    return console;
  }

  @Override
  public Context context() {
    return context;
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"tolk " + Tolk.class.getPackage().getImplementationVersion()};
    }
  }
}
