package org.tolkmt.cli.text;

import picocli.CommandLine.Command;

@Command(
    description = "Runs one preprocessing or postprocessing step.",
    mixinStandardHelpOptions = true,
    subcommands = {
      LineCommand.Tokenize.class,
      LineCommand.Detokenize.class,
      LineCommand.Truecase.class,
      LineCommand.Detruecase.class,
      CleanCommand.class,
      BpeCommand.class
    },
    footer = "%nExample:%n  tolk text tokenize --lang fr text.fr | tolk text detokenize")
public final class TextCommand {}
