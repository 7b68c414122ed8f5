package org.tolkmt.spark;

import java.io.File;
import java.net.URI;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.tolkmt.core.Plugins;

/// Builds the Spark configuration from the system properties and Tolk's defaults.
final class SparkSettings {
  static final String LOOPBACK = "127.0.0.1";

  private static final Pattern LOCAL_MASTER =
      Pattern.compile("local.*|spark://(localhost|127\\.0\\.0\\.1):\\d+");

  private SparkSettings() {}

  static SparkConf of(String master) {
    SparkConf conf =
        new SparkConf()
            .setMaster(master)
            .setIfMissing("spark.app.name", "tolk")
            .setIfMissing("spark.ui.enabled", "false")
            .setIfMissing("spark.ui.showConsoleProgress", "false");
    if (LOCAL_MASTER.matcher(master).matches()) {
      conf.setIfMissing("spark.driver.host", LOOPBACK)
          .setIfMissing("spark.executorEnv.SPARK_LOCAL_IP", LOOPBACK);
    }
    if (master.startsWith("local")) {
      // Without authentication, any local user could run code in the cluster's processes.
      byte[] secret = new byte[32];
      new SecureRandom().nextBytes(secret);
      conf.setIfMissing("spark.authenticate", "true")
          .setIfMissing("spark.authenticate.secret", HexFormat.of().formatHex(secret));
    }
    // An application with Spark on its own class path distributes its jars itself.
    if (hasExecutorProcesses(master)
        && !Plugins.class.getClassLoader().equals(SparkContext.class.getClassLoader())) {
      String jars =
          getTolkJars().stream()
              .filter(jar -> !String.valueOf(jar.getFileName()).startsWith("slf4j"))
              .map(jar -> jar.toUri().toString())
              .collect(Collectors.joining(","));
      String userJars = conf.get("spark.jars", "");
      conf.set("spark.jars", userJars.isEmpty() ? jars : jars + "," + userJars)
          .set("spark.executor.userClassPathFirst", "true");
    }
    return conf;
  }

  private static boolean hasExecutorProcesses(String master) {
    return !master.equals("local") && !master.startsWith("local[");
  }

  /// Returns Tolk's jars, their dependencies and this plugin's jar.
  private static List<Path> getTolkJars() {
    Stream<Path> tolk =
        Plugins.class.getClassLoader() instanceof URLClassLoader loader
            ? Arrays.stream(loader.getURLs()).map(url -> Path.of(URI.create(url.toString())))
            : getClassPath().stream();
    return Stream.concat(tolk, Plugins.findCodeSource(SparkSettings.class).stream())
        .distinct()
        .toList();
  }

  static List<Path> getClassPath() {
    return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
        .map(entry -> Path.of(entry).toAbsolutePath())
        .toList();
  }

  /// Suppresses Spark's verbose logging, unless the user has set these log levels.
  static void setDefaultLogLevels() {
    Map.of(
            "org.apache",
            "error",
            "org.sparkproject",
            "error",
            "org.apache.spark.scheduler.TaskSchedulerImpl",
            "warn")
        .forEach((logger, level) ->
            System.getProperties().putIfAbsent("org.slf4j.simpleLogger.log." + logger, level));
  }
}
