package org.tolkmt.spark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.LongStream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.tolkmt.api.Context;
import org.tolkmt.api.work.Cluster;
import org.tolkmt.api.work.Parts;
import org.tolkmt.core.io.TemporaryDirectory;

/// A [Cluster] backed by Spark. It runs one job at a time.
public final class SparkCluster implements Cluster {
  private static final int TASKS_PER_CORE = 4;
  private static final int MIN_TASKS = 8;

  /// The task size increases after every this many tasks, so the task count grows only with the
  /// square root of the input length.
  private static final int TASKS_PER_SIZE_STEP = 16;

  private final TemporaryDirectory scratch;
  private final Deque<AutoCloseable> resources;
  private final Driver driver;
  private final RemoteFileCache remoteFiles;

  private SparkCluster(
      JavaSparkContext spark, TemporaryDirectory scratch, Deque<AutoCloseable> resources)
      throws IOException {
    this.scratch = scratch;
    this.resources = resources;
    driver = new Driver(spark, scratch.getPath());
    resources.push(driver);
    remoteFiles = new RemoteFileCache(spark.hadoopConfiguration(), scratch.getPath());
  }

  /// Wraps `spark`, which [#close] does not stop. Its executors must have Tolk's jars on their
  /// class path.
  public static SparkCluster on(JavaSparkContext spark) {
    return open((scratch, resources) -> spark);
  }

  /// Starts a Spark context on `master`, configured by the `spark.*` system properties.
  public static SparkCluster connect(String master) {
    SparkSettings.setDefaultLogLevels();
    return open((scratch, resources) -> {
      SparkConf conf = SparkSettings.of(master);
      LocalCluster.startIfRequested(conf, scratch).ifPresent(resources::push);
      JavaSparkContext spark = new JavaSparkContext(conf);
      resources.push(spark);
      return spark;
    });
  }

  @FunctionalInterface
  private interface Starter {
    JavaSparkContext start(Path scratch, Deque<AutoCloseable> resources) throws IOException;
  }

  private static SparkCluster open(Starter starter) {
    TemporaryDirectory scratch = TemporaryDirectory.create();
    Deque<AutoCloseable> resources = new ArrayDeque<>(List.of(scratch));
    try {
      return SparkInvoker.call(
          () -> new SparkCluster(starter.start(scratch.getPath(), resources), scratch, resources));
    } catch (RuntimeException e) {
      close(resources);
      throw e instanceof CancellationException ? e : SparkInvoker.toTolkException(e);
    }
  }

  @Override
  public <T> Parts<T> scatter(Iterator<T> parts, int partsPerTask, Context context) {
    List<String> files = new ArrayList<>();
    while (parts.hasNext()) {
      long size =
          partsPerTask * (1L + Math.max(0, files.size() - getTaskCount()) / TASKS_PER_SIZE_STEP);
      Iterator<T> batch =
          LongStream.range(0, size)
              .takeWhile(count -> parts.hasNext())
              .mapToObj(count -> parts.next())
              .iterator();
      files.add(driver.send(batch, context));
    }
    return SparkParts.inFiles(files, driver, context);
  }

  @Override
  public int getTaskCount() {
    return Math.max(MIN_TASKS, TASKS_PER_CORE * driver.spark().defaultParallelism());
  }

  @Override
  public Path getScratchDirectory() {
    return scratch.getPath();
  }

  @Override
  public Path fetch(String uri) {
    return remoteFiles.fetch(uri);
  }

  @Override
  public void uploadChanges() {
    remoteFiles.store();
  }

  @Override
  public void close() {
    close(resources);
  }

  private static void close(Deque<AutoCloseable> resources) {
    if (!resources.isEmpty()) {
      try {
        SparkInvoker.run(resources.pop()::close);
      } finally {
        close(resources);
      }
    }
  }
}
