package org.tolkmt.cli.base;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.Context;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.UsageException;
import org.tolkmt.api.work.Cluster;
import org.tolkmt.api.work.ClusterProvider;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** {@code --spark}, for the commands that can use a cluster. */
public final class SparkOption {
  static final String NAME = "--spark";

  private static final Pattern URI_ARGUMENT =
      Pattern.compile("(--[a-z-]+=)?([a-zA-Z][a-zA-Z0-9+.-]+:/.*)");

  @Option(
      names = NAME,
      paramLabel = "MASTER",
      description =
          "The Spark master, such as spark://host:7077 or local[2]. Paths may then be URIs, such as hdfs://host/file.")
  public @Nullable String master;

  /// Maps each local copy's path to the URI argument that it replaces.
  private final Map<String, String> urisByLocalPath = new HashMap<>();

  /// Runs `body`. With `--spark`, connects to the cluster, replaces URI arguments by local copies,
  /// and uploads the outputs afterwards.
  void run(CommandSpec command, Context context, Consumer<Context> body) {
    if (master == null) {
      body.accept(context);
      return;
    }
    if (context.registry().getAll(ClusterProvider.class).isEmpty()) {
      throw new UsageException(NAME + " needs the plugin mt-spark, which this distribution lacks");
    }
    try (Cluster cluster = context.registry().get(ClusterProvider.class, "spark").connect(master)) {
      CommandLine root = command.root().commandLine();
      root.parseArgs(
          root.getParseResult().originalArgs().stream()
              .map(argument -> fetchArgument(argument, cluster))
              .toArray(String[]::new));
      try {
        body.accept(context.withCluster(cluster));
      } catch (Output.BrokenPipeException e) {
        // A broken pipe is a successful exit, so completed files must still be uploaded.
        cluster.uploadChanges();
        throw e;
      }
      cluster.uploadChanges();
    } catch (TolkException e) {
      String message = restoreUris(String.valueOf(e.getMessage()));
      throw e instanceof UsageException
          ? new UsageException(message)
          : new TolkException(message, e);
    }
  }

  private String fetchArgument(String argument, Cluster cluster) {
    Matcher matcher = URI_ARGUMENT.matcher(argument);
    if (!matcher.matches() || matcher.group(2).equals(master)) {
      return argument;
    }
    String path = cluster.fetch(matcher.group(2)).toString();
    urisByLocalPath.put(path, matcher.group(2));
    return Objects.toString(matcher.group(1), "") + path;
  }

  /// Returns `message` with each local copy's path replaced by its URI.
  public String restoreUris(String message) {
    String text = message;
    for (Map.Entry<String, String> copy : urisByLocalPath.entrySet()) {
      text = text.replace(copy.getKey(), copy.getValue());
    }
    return text;
  }
}
