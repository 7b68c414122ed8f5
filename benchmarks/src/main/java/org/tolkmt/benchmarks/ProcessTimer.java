package org.tolkmt.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.TolkException;
import org.tolkmt.core.corpus.WhiteSpace;
import org.tolkmt.core.io.LineReader;

/// Times child processes with GNU time, and stores their output in an initially empty work
/// directory.
final class ProcessTimer {
  private static final String PEER_MEMORY_KB = "16000000";

  private final Path workDirectory;

  /// The wall-clock time, CPU time, peak resident memory and standard output file of a process.
  record TimedRun(double seconds, double cpuSeconds, double megabytes, Path output) {
    List<String> lines() {
      return LineReader.readAll(output, UTF_8);
    }
  }

  ProcessTimer(Path workDirectory) throws IOException {
    this.workDirectory = Files.createDirectories(workDirectory).toAbsolutePath();
    if (!PathUtils.isEmptyDirectory(workDirectory)) {
      throw new TolkException(
          workDirectory + ": the work directory must be empty, so that nothing is reused");
    }
  }

  static Path getEnvironmentPath(String variable) {
    String value = System.getenv(variable);
    if (value == null) {
      throw new TolkException(
          "environment variable " + variable + " is not set; see docs/benchmarks.md");
    }
    return Path.of(value);
  }

  static Path getMoses2Path() {
    return getEnvironmentPath("PEERS").resolve("mosesdecoder/bin/moses2");
  }

  Path resolve(String name) {
    return workDirectory.resolve(name);
  }

  Path write(String name, List<String> lines) throws IOException {
    Files.createDirectories(requireNonNull(resolve(name).getParent()));
    return Files.writeString(
        resolve(name), lines.stream().map(line -> line + "\n").collect(Collectors.joining()));
  }

  static String getLauncher() {
    return System.getProperty("tolk.launcher", "tolk");
  }

  TimedRun runTolk(Object... arguments) throws IOException {
    return timeProcess(List.of(getLauncher()), null, arguments);
  }

  TimedRun runTolkWithJavaOption(String javaOption, Object... arguments) throws IOException {
    return timeProcess(
        List.of(
            "env",
            "JAVA_OPTS=" + Objects.toString(System.getenv("JAVA_OPTS"), "") + " " + javaOption,
            getLauncher()),
        null,
        arguments);
  }

  /// Runs sacreBLEU, whose output is only the score.
  TimedRun runSacreBleu(Path translations, Path references, String metric) throws IOException {
    return runPeer(
        translations,
        getEnvironmentPath("PEERS_PY").resolve("sacrebleu"),
        references,
        "-m",
        metric.replace("+", ""),
        "--chrf-word-order",
        metric.endsWith("++") ? 2 : 0,
        "-b",
        "-w",
        4);
  }

  /// Runs `command` with its virtual memory limited to [#PEER_MEMORY_KB].
  TimedRun runPeer(@Nullable Path input, Object... command) throws IOException {
    return timeProcess(
        List.of("bash", "-c", "ulimit -v " + PEER_MEMORY_KB + " && exec \"$@\"", "peer"),
        input,
        command);
  }

  TimedRun timeProcess(List<String> commandPrefix, @Nullable Path input, Object... arguments)
      throws IOException {
    Path output = Files.createTempFile(workDirectory, "run", ".out");
    List<String> command =
        new ArrayList<>(List.of("time", "-f", "%e %U %S %M", "-o", resolve("time").toString()));
    command.addAll(commandPrefix);
    Arrays.stream(arguments).map(String::valueOf).forEach(command::add);
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .redirectOutput(output.toFile())
            .redirectError(ProcessBuilder.Redirect.appendTo(resolve("log").toFile()));
    if (input != null) {
      builder.redirectInput(input.toFile());
    }
    // Flush dirty pages, or an fsync in this process would wait for the previous process's writes.
    new ProcessBuilder("sync").start().onExit().join();
    if (builder.start().onExit().join().exitValue() != 0) {
      throw new TolkException(command + " failed; see " + resolve("log"));
    }
    double[] numbers =
        WhiteSpace.split(Files.readString(resolve("time"))).stream()
            .mapToDouble(Double::parseDouble)
            .toArray();
    return new TimedRun(numbers[0], numbers[1] + numbers[2], numbers[3] / 1024, output);
  }

  static void printHeader(String... cells) {
    System.out.println(
        "\n| " + String.join(" | ", cells) + " |\n" + "|---".repeat(cells.length) + "|");
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation would be one more dependency.
  static void printRow(String format, Object... values) {
    System.out.println("| " + String.format(Locale.ROOT, format, values) + " |");
  }
}
