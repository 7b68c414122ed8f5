package org.tolkmt.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.tolkmt.api.Context;
import org.tolkmt.api.Subcommand;
import org.tolkmt.api.TolkException;
import org.tolkmt.cli.base.BaseCommand;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Unmatched;

/// Runs a plugin's [Subcommand] with the arguments that remain after the common options.
@Command
final class PluginCommand extends BaseCommand {
  @Unmatched private List<String> arguments = new ArrayList<>();

  private PluginCommand() {}

  static CommandLine of(Subcommand subcommand) {
    CommandLine commandLine = new CommandLine(new PluginCommand());
    CommandSpec spec = commandLine.getCommandSpec();
    spec.remove(spec.findOption("--help"));
    spec.usageMessage().description(subcommand.description().replace("%", "%%"));
    return commandLine;
  }

  @Override
  protected void run(Context context) {
    Subcommand subcommand = context.registry().get(Subcommand.class, getCommandSpec().name());
    Thread thread = Thread.currentThread();
    ClassLoader previousLoader = thread.getContextClassLoader();
    // A plugin's libraries load their services through the context class loader.
    thread.setContextClassLoader(subcommand.getClass().getClassLoader());
    try {
      subcommand.run(arguments, getConsole().in(), getConsole().out(), context);
    } catch (IOException e) {
      throw TolkException.fromIoException(getCommandSpec().qualifiedName(), e);
    } finally {
      thread.setContextClassLoader(previousLoader);
    }
  }
}
