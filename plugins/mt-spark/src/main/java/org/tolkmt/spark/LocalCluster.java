package org.tolkmt.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.deploy.LocalSparkCluster;
import org.apache.spark.launcher.JavaModuleOptions;
import org.tolkmt.api.TolkException;
import org.tolkmt.core.Plugins;

/// Runs the master and workers of `local-cluster[workers,cores,megabytes]` in a child process,
/// because Spark reads their home directory and web UI address only from environment variables. The
/// child exits when its standard input closes, so it never outlives the driver.
final class LocalCluster implements AutoCloseable {
  private static final Pattern MASTER =
      Pattern.compile("local-cluster\\[ *(\\d{1,4}) *, *(\\d{1,4}) *, *(\\d{1,7}) *]");

  private final Process process;

  private LocalCluster(Process process) {
    this.process = process;
  }

  /// Starts a cluster if the master in `conf` is `local-cluster[...]`, and sets the master to its
  /// URL.
  static Optional<LocalCluster> startIfRequested(SparkConf conf, Path scratch) throws IOException {
    Matcher dimensions = MASTER.matcher(conf.get("spark.master"));
    if (!dimensions.matches()) {
      return Optional.empty();
    }
    Path home = scratch.resolve("spark");
    Files.createDirectories(home.resolve("jars"));
    String classPath =
        Stream.concat(
                Plugins.findCodeFiles(LocalCluster.class).stream(),
                SparkSettings.getClassPath().stream())
            .map(Path::toString)
            .collect(Collectors.joining(File.pathSeparator));
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of(JavaModuleOptions.defaultModuleOptionArray()));
    command.addAll(
        List.of(
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            LocalCluster.class.getName(),
            dimensions.group(1),
            dimensions.group(2),
            dimensions.group(3)));
    Path log = home.resolve("log");
    ProcessBuilder builder = new ProcessBuilder(command).redirectError(log.toFile());
    builder
        .environment()
        .putAll(
            Map.of(
                "CLASSPATH",
                classPath,
                "JAVA_HOME",
                System.getProperty("java.home"),
                "SPARK_HOME",
                home.toString(),
                "SPARK_LOCAL_DIRS",
                home.toString(),
                "SPARK_LOCAL_IP",
                SparkSettings.LOOPBACK,
                "SPARK_LOCAL_HOSTNAME",
                SparkSettings.LOOPBACK,
                "SPARK_SCALA_VERSION",
                "2.13"));
    Process process = builder.start();
    // Pass the secret on standard input, which other users cannot read.
    process
        .outputWriter(UTF_8)
        .append(
            conf.get("spark.authenticate") + "\n" + conf.get("spark.authenticate.secret") + "\n")
        .flush();
    String master = process.inputReader(UTF_8).readLine();
    if (master == null) {
      throw new TolkException("Spark's local cluster did not start:\n" + Files.readString(log));
    }
    conf.setMaster(master)
        .setIfMissing("spark.executor.memory", dimensions.group(3) + "m")
        .setIfMissing("spark.executor.extraJavaOptions", "-XX:+UseParallelGC")
        .set("spark.executor.extraClassPath", classPath);
    return Optional.of(new LocalCluster(process));
  }

  /// The child process's entry point. Prints the master URL on standard output.
  public static void main(String[] dimensions) throws IOException {
    BufferedReader driver = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    PrintStream standardOutput = System.out;
    System.setOut(System.err);
    SparkConf conf =
        new SparkConf()
            .set("spark.authenticate", driver.readLine())
            .set("spark.authenticate.secret", driver.readLine())
            .set("spark.ui.killEnabled", "false");
    LocalSparkCluster cluster =
        LocalSparkCluster.apply(
            Integer.parseInt(dimensions[0]),
            Integer.parseInt(dimensions[1]),
            Integer.parseInt(dimensions[2]),
            conf);
    standardOutput.println(cluster.start()[0]);
    driver.transferTo(Writer.nullWriter());
    // Spark's shutdown hooks stop the executors.
    System.exit(0);
  }

  @Override
  public void close() throws IOException {
    process.getOutputStream().close();
    process.onExit().join();
  }
}
