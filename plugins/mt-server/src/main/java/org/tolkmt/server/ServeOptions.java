package org.tolkmt.server;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The options of {@code tolk serve}. */
@Command(
    name = "tolk serve",
    sortOptions = false,
    abbreviateSynopsis = true,
    usageHelpWidth = 100,
    description = "Serves translations over HTTP, with a page that explains them.",
    footer =
        "%nIt also takes --threads, --memory, --plugins and --debug.%n%nExample:%n  tolk serve --model de-en --model en-de --port 5000")
final class ServeOptions {
  @Option(
      names = "--model",
      required = true,
      paramLabel = "DIR",
      description = "A model directory. Repeat for more language pairs.")
  List<Path> models;

  @Option(
      names = "--port",
      paramLabel = "N",
      description = "The port; 0 selects a free port (default: ${DEFAULT-VALUE}).")
  private int port = 5000;

  @Option(
      names = "--host",
      paramLabel = "ADDRESS",
      description =
          "The listen address (default: ${DEFAULT-VALUE}). A non-loopback address requires an API key.")
  private String host = "127.0.0.1";

  @Option(
      names = "--api-key",
      paramLabel = "KEY",
      description =
          "The key that clients must send. Other users can see the command line, so prefer the environment variable TOLK_API_KEY.")
  private String apiKey = Objects.requireNonNullElse(System.getenv("TOLK_API_KEY"), "");

  @Option(
      names = "--allow-host",
      paramLabel = "NAME",
      description = "A Host header value to accept from a reverse proxy. May be repeated.")
  private List<String> allowedHosts = new ArrayList<>();

  @Option(
      names = "--learn",
      description = "Let clients add corrections to the models, list them and remove them.")
  boolean learn;

  @Option(
      names = "--max-body",
      paramLabel = "BYTES",
      description = "The maximum request body size (default: ${DEFAULT-VALUE}).")
  private int maxBodyBytes = 1_000_000;

  @Option(
      names = "--max-length",
      paramLabel = "N",
      description =
          "The maximum line or paragraph length in characters (default: ${DEFAULT-VALUE}).")
  private int maxLineLength = 5000;

  @Option(
      names = "--max-queue",
      paramLabel = "N",
      description =
          "The maximum number of queued and running requests (default: ${DEFAULT-VALUE}).")
  private int maxRequests = 128;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "The request timeout, including time in the queue (default: ${DEFAULT-VALUE}).")
  private double timeoutSeconds = 30;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  AccessPolicy toAccessPolicy() {
    return new AccessPolicy(host, port, apiKey, allowedHosts);
  }

  Limits toLimits(int threads) {
    return new Limits(
        maxBodyBytes,
        maxLineLength,
        maxRequests,
        Duration.ofMillis((long) (timeoutSeconds * 1000)),
        threads);
  }
}
