package org.tolkmt.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// A Spark master and two workers on the loopback interface, with no Tolk jar on their class path.
final class StandaloneCluster implements AutoCloseable {
  private static final Pattern MASTER_URL =
      Pattern.compile("Starting Spark master at (spark://\\S+)");

  private final Path home;
  private final Distribution tolk;
  private final List<Process> processes = new ArrayList<>();

  StandaloneCluster(Distribution tolk, Path home) throws IOException {
    this.tolk = tolk;
    this.home = home;
    Path jars = Files.createDirectories(home.resolve("jars"));
    for (String directory : List.of("plugins/mt-spark/lib", "lib")) {
      try (Stream<Path> files = Files.list(tolk.home().resolve(directory))) {
        for (Path jar :
            files
                .filter(file ->
                    !file.getFileName()
                        .toString()
                        .matches("(mt-|picocli|icu4j|fastutil|jackson-dataformat).*"))
                .toList()) {
          Files.createSymbolicLink(jars.resolve(directory.length() + "-" + jar.getFileName()), jar);
        }
      }
    }
  }

  /// Starts the processes, and returns the master's URL.
  String start() throws IOException {
    BufferedReader log =
        startJava("org.apache.spark.deploy.master.Master", "--port", "0", "--webui-port", "0")
            .inputReader(UTF_8);
    String master =
        log.lines()
            .map(MASTER_URL::matcher)
            .filter(Matcher::find)
            .findFirst()
            .orElseThrow()
            .group(1);
    drain(log);
    for (int worker = 0; worker < 2; worker++) {
      drain(
          startJava(
                  "org.apache.spark.deploy.worker.Worker",
                  "--cores",
                  "1",
                  "--memory",
                  "1g",
                  "--webui-port",
                  "0",
                  "--work-dir",
                  home.resolve("work" + worker).toString(),
                  master)
              .inputReader(UTF_8));
    }
    return master;
  }

  private static void drain(BufferedReader log) {
    Thread reader = new Thread(() -> log.lines().forEach(line -> {}));
    reader.setDaemon(true);
    reader.setUncaughtExceptionHandler((thread, closed) -> {});
    reader.start();
  }

  /// Starts a JVM with Spark's class path and `arguments`, merging its standard output and error.
  Process startJava(String... arguments) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                System.getProperty("java.home") + "/bin/java",
                "@" + tolk.home().resolve("bin/spark.options"),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Dspark.master.rest.enabled=false",
                "-cp",
                home.resolve("jars") + "/*"));
    command.addAll(List.of(arguments));
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(home.toFile()).redirectErrorStream(true);
    builder
        .environment()
        .putAll(
            Map.of(
                "JAVA_HOME",
                System.getProperty("java.home"),
                "SPARK_HOME",
                home.toString(),
                "SPARK_LOCAL_DIRS",
                home.toString(),
                "SPARK_SCALA_VERSION",
                "2.13",
                "SPARK_LOCAL_IP",
                "127.0.0.1",
                "SPARK_LOCAL_HOSTNAME",
                "127.0.0.1"));
    processes.add(builder.start());
    return processes.get(processes.size() - 1);
  }

  /// Kills the worker that runs an executor, and that executor.
  void killWorker() {
    kill(
        processes.subList(1, 3).stream()
            .filter(worker -> worker.descendants().findAny().isPresent())
            .findFirst()
            .orElseThrow());
  }

  private static void kill(Process process) {
    List<ProcessHandle> children = process.descendants().toList();
    process.destroyForcibly().onExit().join();
    children.forEach(ProcessHandle::destroyForcibly);
  }

  @Override
  public void close() {
    processes.forEach(StandaloneCluster::kill);
  }
}
