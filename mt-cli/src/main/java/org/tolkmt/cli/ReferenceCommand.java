package org.tolkmt.cli;

import java.util.List;
import java.util.stream.Stream;
import org.tolkmt.api.Context;
import org.tolkmt.cli.base.BaseCommand;
import org.tolkmt.cli.base.Output;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

@Command(
    description = "Writes every command's options as one Markdown page.",
    footer = "%nExample:%n  tolk reference > commands.md")
final class ReferenceCommand extends BaseCommand {
  @Override
  protected void run(Context context) {
    // This command has no options but the common ones.
    List<OptionSpec> common = getCommandSpec().options();
    print(out -> {
      out.writeLine(
          "# Commands\n\n`tolk reference` writes this page. Every command takes these options:");
      writeOptionTable(List.copyOf(common), out);
      writeCommands(
          Tolk.of(getCommandSpec()).createCommandLine(""),
          common.stream().map(OptionSpec::longestName).toList(),
          out);
    });
  }

  private static void writeCommands(CommandLine group, List<String> common, Output out) {
    for (CommandLine commandLine : group.getSubcommands().values()) {
      CommandSpec spec = commandLine.getCommandSpec();
      if (!commandLine.getSubcommands().isEmpty()) {
        writeCommands(commandLine, common, out);
        continue;
      }
      out.formatLine(
          "\n## %s\n\n%s",
          spec.qualifiedName(), String.join(" ", spec.usageMessage().description()));
      writeOptionTable(
          Stream.<ArgSpec>concat(
                  spec.positionalParameters().stream(),
                  spec.options().stream().filter(option -> !common.contains(option.longestName())))
              .toList(),
          out);
      out.writeLine("");
      commandLine
          .getHelp()
          .footer()
          .strip()
          .lines()
          .forEach(text -> out.writeLine(("    " + text).stripTrailing()));
    }
  }

  private static void writeOptionTable(List<ArgSpec> arguments, Output out) {
    if (!arguments.isEmpty()) {
      out.writeLine("\n| Argument | Meaning |\n|---|---|");
    }
    for (ArgSpec argument : arguments) {
      String name = argument instanceof OptionSpec option ? option.longestName() + " " : "";
      out.formatLine(
          "| `%s` | %s%s |",
          (name + (argument.arity().max() > 0 ? argument.paramLabel() : "")).strip(),
          String.join(" ", argument.description()).replace("|", "\\|"),
          argument.required() ? " Required." : "");
    }
  }
}
