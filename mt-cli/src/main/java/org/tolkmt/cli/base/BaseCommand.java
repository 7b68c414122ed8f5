package org.tolkmt.cli.base;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.Context;
import org.tolkmt.api.Progress;
import org.tolkmt.api.UsageException;
import org.tolkmt.core.io.AtomicFile;
import org.tolkmt.core.io.LineCollector;
import org.tolkmt.core.io.LineReader;
import org.tolkmt.pipeline.ParallelText;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/// The common options, and the input and output methods of every command.
@Command(sortOptions = false, abbreviateSynopsis = true, usageHelpWidth = 100)
public abstract class BaseCommand implements Runnable {
  private static final int COMMON_OPTION_ORDER = 1000;
  private static final Pattern HEAP_SIZE =
      Pattern.compile("[1-9][0-9]{2,6}[Mm]|[1-9][0-9]{0,4}[Gg]");

  @picocli.CommandLine.Spec private CommandSpec command;

  @Option(
      names = "--threads",
      order = COMMON_OPTION_ORDER,
      paramLabel = "N",
      description = "Thread count (default: all cores).")
  private int threads = Runtime.getRuntime().availableProcessors();

  @Option(
      names = "--memory",
      order = COMMON_OPTION_ORDER + 1,
      paramLabel = "SIZE",
      description = "Maximum Java heap size, such as 2G or 512M.")
  private @Nullable String memory;

  @Option(
      names = "--seed",
      order = COMMON_OPTION_ORDER + 2,
      paramLabel = "N",
      description = "Random seed (default: 1).")
  private long seed = 1;

  @Option(
      names = "--encoding",
      order = COMMON_OPTION_ORDER + 3,
      paramLabel = "NAME",
      description = "Encoding of the input (default: UTF-8).")
  private String encoding = UTF_8.name();

  /// Read by the main class before parsing, because a plugin may define the command itself.
  @Option(
      names = "--plugins",
      order = COMMON_OPTION_ORDER + 4,
      paramLabel = "DIR",
      description = "A plugin directory or jar. Repeatable.")
  List<Path> plugins = new ArrayList<>();

  @Option(names = "--quiet", order = COMMON_OPTION_ORDER + 5, description = "Show no progress.")
  private boolean quiet;

  @Option(
      names = "--debug",
      order = COMMON_OPTION_ORDER + 6,
      description = "Show a stack trace on failure.")
  boolean debug;

  @Option(
      names = {"-h", "--help"},
      order = COMMON_OPTION_ORDER + 7,
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  private final AtomicBoolean standardInputUsed = new AtomicBoolean();

  private @Nullable Context context;

  protected abstract void run(Context context);

  @Override
  public final void run() {
    // The launcher has already passed a valid size to the JVM.
    if (memory != null && !HEAP_SIZE.matcher(memory).matches()) {
      throw new UsageException(
          "--memory takes an integer with the suffix M or G, at least 100M, such as 2G");
    }
    System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", quiet ? "warn" : "info");
    Progress progress = quiet ? Progress.NONE : new ConsoleProgress(getConsole());
    Context local = getRoot().context().withThreads(threads).withSeed(seed).withProgress(progress);
    getSparkOption()
        .run(
            command,
            local,
            runContext -> {
              context = runContext;
              run(runContext);
            });
  }

  /// Returns the command's `--spark` mixin, or an unset one if it has none.
  final SparkOption getSparkOption() {
    return command.mixins().values().stream()
        .map(CommandSpec::userObject)
        .filter(SparkOption.class::isInstance)
        .map(SparkOption.class::cast)
        .findAny()
        .orElseGet(SparkOption::new);
  }

  private RootCommand getRoot() {
    return (RootCommand) command.root().userObject();
  }

  public final CommandSpec getCommandSpec() {
    return command;
  }

  public final boolean isQuiet() {
    return quiet;
  }

  public final Console getConsole() {
    return getRoot().console();
  }

  public final Charset getEncoding() {
    try {
      return Charset.forName(encoding);
    } catch (IllegalArgumentException e) {
      throw new UsageException(
          "there is no encoding named '" + encoding + "'; try UTF-8, UTF-16 or ISO-8859-1");
    }
  }

  public static boolean isStandardStream(@Nullable Path file) {
    return file == null || file.toString().equals("-");
  }

  /// Returns the path of an input. For standard input, that is the redirected file, if any.
  public static Path resolveInputPath(@Nullable Path file) {
    if (file != null && !isStandardStream(file)) {
      return file;
    }
    Path redirected = Path.of("/dev/stdin");
    try {
      return redirected.toRealPath();
    } catch (IOException e) {
      // A pipe has no path, so no output can overwrite it.
      return Path.of("-");
    }
  }

  /// Reads a parallel corpus. One of `source` and `target` may be standard input.
  public final ParallelText readParallelText(Path source, Path target) {
    return ParallelText.of(source.toString(), readAll(source), target.toString(), readAll(target));
  }

  /// Opens `file`, or standard input if `file` is null or `-`.
  public final LineReader openInput(@Nullable Path file) {
    if (isStandardStream(file) && standardInputUsed.getAndSet(true)) {
      throw new UsageException("only one file can come from standard input");
    }
    return file == null || isStandardStream(file)
        ? LineReader.open(getConsole().in(), "standard input", getEncoding())
        : LineReader.open(file, getEncoding());
  }

  public final List<String> readAll(@Nullable Path file) {
    try (LineReader reader = openInput(file)) {
      return LineCollector.read(reader, Objects.requireNonNull(context));
    }
  }

  /// Returns the line count of `file`, or -1 for a stream, which can be read only once.
  public final long countLines(@Nullable Path file) {
    if (file == null || isStandardStream(file) || AtomicFile.isDevice(file)) {
      return -1;
    }
    try (LineReader lines = openInput(file)) {
      lines.forEachRemaining(line -> {});
      return lines.getLineNumber();
    }
  }

  /** Writes to standard output. */
  public final void print(Consumer<Output> content) {
    Output.writeTo(getConsole().out(), content);
  }

  /// Writes `file` atomically, or standard output if `file` is null or `-`. Throws if `file` is one
  /// of `inputs`.
  public final void write(@Nullable Path file, List<Path> inputs, Consumer<Output> content) {
    if (file == null || isStandardStream(file)) {
      print(content);
    } else {
      Output.writeTo(file, inputs, content);
    }
  }
}
