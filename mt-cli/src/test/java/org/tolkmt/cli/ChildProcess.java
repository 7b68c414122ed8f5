package org.tolkmt.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// Runs Tolk in a child JVM, which tests can kill or give resource limits.
final class ChildProcess {
  private ChildProcess() {}

  /** {@code wrapper} is a command that runs the rest of its arguments. */
  static ProcessBuilder of(List<String> wrapper, List<String> javaFlags, Object... arguments) {
    List<String> command = new ArrayList<>(wrapper);
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(
        List.of(
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-XX:-UsePerfData",
            "-cp",
            System.getProperty("java.class.path")));
    command.addAll(
        List.of(
            "-Dslf4j.provider=org.slf4j.simple.SimpleServiceProvider",
            "-Dslf4j.internal.verbosity=WARN"));
    command.addAll(javaFlags);
    command.add(Tolk.class.getName());
    Arrays.stream(arguments).map(String::valueOf).forEach(command::add);
    return new ProcessBuilder(command);
  }

  /// Runs the process to completion. Its standard error must fit in the pipe buffer.
  static CommandResult finish(ProcessBuilder builder) throws IOException, InterruptedException {
    Process process = builder.start();
    process.getOutputStream().close();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
    return new CommandResult(process.waitFor(), out, err);
  }
}
