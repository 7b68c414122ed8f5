package org.tolkmt.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.auto.service.AutoService;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.List;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.Context;
import org.tolkmt.api.Subcommand;
import org.tolkmt.api.UsageException;
import org.tolkmt.pipeline.TranslationSystem;
import picocli.CommandLine;

/** {@code tolk serve}. */
@AutoService(Subcommand.class)
public final class ServeCommand extends AbstractComponent implements Subcommand {
  public ServeCommand() {
    super("serve", "Serves translations over HTTP, with a page that explains them.");
  }

  @Override
  public void run(List<String> arguments, InputStream in, OutputStream out, Context context) {
    PrintWriter writer = new PrintWriter(out, true, UTF_8);
    ServeOptions options = new ServeOptions();
    CommandLine commandLine = new CommandLine(options).setExpandAtFiles(false);
    try {
      if (commandLine.parseArgs(arguments.toArray(String[]::new)).isUsageHelpRequested()) {
        commandLine.usage(writer);
        return;
      }
    } catch (CommandLine.ParameterException e) {
      throw new UsageException(e.getMessage() + "; see tolk serve --help");
    }
    // Jetty's and Javalin's log messages may quote request data.
    System.setProperty("org.slf4j.simpleLogger.log.org.eclipse.jetty", "off");
    System.setProperty("org.slf4j.simpleLogger.log.io.javalin", "off");
    AccessPolicy access = options.toAccessPolicy();
    Limits limits = options.toLimits(context.threads());
    Models models =
        new Models(
            options.models.stream()
                .map(directory -> TranslationSystem.load(directory, context))
                .toList(),
            options.learn);
    try (Server server = new Server(models, access, limits)) {
      Runtime.getRuntime().addShutdownHook(new Thread(server::close));
      writer.println("Listening on " + server.getUri());
      server.awaitClose();
    }
  }
}
