package org.tolkmt.cli;

import org.tolkmt.api.Context;
import org.tolkmt.cli.base.BaseCommand;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
    description = "Writes a script that completes commands and options in bash and zsh.",
    footer = "%nExample:%n  source <(tolk completion)")
final class CompletionCommand extends BaseCommand {
  @Override
  protected void run(Context context) {
    print(out ->
        out.writeLine(AutoComplete.bash("tolk", Tolk.of(getCommandSpec()).createCommandLine(""))));
  }
}
