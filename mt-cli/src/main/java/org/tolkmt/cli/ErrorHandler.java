package org.tolkmt.cli;

import java.io.File;
import java.io.PrintWriter;
import java.nio.file.InvalidPathException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.UsageException;
import org.tolkmt.cli.base.Output;
import picocli.CommandLine;

/// Maps each exception to one error message and an exit status.
record ErrorHandler(PrintWriter err, boolean debug) {
  private static final int EXIT_FAILURE = 1;
  private static final int EXIT_USAGE = 2;

  int reportUsage(CommandLine.ParameterException e) {
    err.println("tolk: " + e.getMessage());
    CommandLine command = e.getCommandLine();
    if (!command.getSubcommands().isEmpty()) {
      command.usage(err);
    } else {
      CommandLine.UnmatchedArgumentException.printSuggestions(e, err);
      err.println("See " + command.getCommandSpec().qualifiedName() + " --help");
    }
    return EXIT_USAGE;
  }

  int report(Throwable e) {
    if (e instanceof Output.BrokenPipeException) {
      return 0;
    }
    if (debug) {
      e.printStackTrace(err);
    } else if (e instanceof TolkException || e instanceof InvalidPathException) {
      err.println("tolk: " + e.getMessage());
    } else if (isOutOfMemory(e)) {
      err.println(
          "tolk: out of memory with "
              + (Runtime.getRuntime().maxMemory() >> 20)
              + " MB; raise the heap limit, as in --memory 8G");
    } else {
      err.println(
          "tolk: " + formatPluginPrefix(e) + e + "; run again with --debug for a stack trace");
    }
    return e instanceof UsageException ? EXIT_USAGE : EXIT_FAILURE;
  }

  /// Returns a message prefix that names the first plugin in the stack trace, or an empty string.
  /// Only a plugin's class loader has an absolute path as its name.
  private static String formatPluginPrefix(Throwable e) {
    return Arrays.stream(e.getStackTrace())
        .map(StackTraceElement::getClassLoaderName)
        .filter(loader -> loader != null && new File(loader).isAbsolute())
        .findFirst()
        .map(plugin -> "in the plugin " + plugin + ": ")
        .orElse("");
  }

  /// Searches all causes, because linking a lambda can wrap the error more than once.
  private static boolean isOutOfMemory(@Nullable Throwable e) {
    return e != null && (e instanceof OutOfMemoryError || isOutOfMemory(e.getCause()));
  }
}
