package org.tolkmt.spark;

import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.commons.lang3.stream.Streams;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.tolkmt.api.Context;
import org.tolkmt.api.work.Kernel;
import org.tolkmt.api.work.Parts;
import org.tolkmt.api.work.ShufflePartition;

/// [Parts] backed by an RDD, each of whose partitions holds consecutive parts. They come either
/// from a shuffle, which Spark recomputes if its output is lost, or from files in the
/// [SharedDirectory], which survive executor failures.
record SparkParts<T>(JavaRDD<T> parts, Driver driver, Context context, Runnable release)
    implements Parts<T> {
  static <T> SparkParts<T> inFiles(List<String> files, Driver driver, Context context) {
    TaskEnvironment environment = driver.createEnvironment(context);
    JavaRDD<T> parts =
        SparkInvoker.call(() ->
            driver
                .spark()
                .parallelize(files, Math.max(1, files.size()))
                .flatMap(file -> environment.<T>read(file)));
    return new SparkParts<>(parts, driver, context, () -> driver.delete(files));
  }

  @Override
  public <R> void collect(String taskName, Kernel<T, R> kernel, Consumer<R> sink) {
    readResults(mapToFiles(taskName, kernel), sink);
  }

  @Override
  public <R> Parts<R> map(String taskName, Kernel<T, R> kernel) {
    return inFiles(mapToFiles(taskName, kernel), driver, context);
  }

  private <R> List<String> mapToFiles(String taskName, Kernel<T, R> kernel) {
    return run(taskName, taskParts -> Streams.of(taskParts).map(kernel::apply).iterator());
  }

  @Override
  public <R> void sweep(String taskName, Kernel<Iterator<T>, R> kernel, Consumer<R> sink) {
    readResults(run(taskName, taskParts -> List.of(kernel.apply(taskParts)).iterator()), sink);
  }

  /// Runs `task` on each RDD partition, and returns the names of the result files.
  private List<String> run(String taskName, Kernel<Iterator<T>, Iterator<?>> task) {
    String name = driver.send(List.of(task).iterator(), context);
    TaskEnvironment environment = driver.createEnvironment(context);
    try {
      return driver.run(
          taskName,
          parts.getNumPartitions(),
          context,
          () ->
              parts
                  .mapPartitions(taskParts ->
                      List.of(
                              environment.write(
                                  environment
                                      .<Kernel<Iterator<T>, Iterator<?>>>loadKernel(name)
                                      .apply(taskParts)))
                          .iterator())
                  .collect());
    } finally {
      driver.delete(List.of(name));
    }
  }

  private <R> void readResults(List<String> files, Consumer<R> sink) {
    TaskEnvironment environment = driver.createEnvironment(context);
    for (String file : files) {
      environment.<R>read(file).forEachRemaining(sink);
      driver.delete(List.of(file));
    }
  }

  @Override
  public <R> List<Parts<ShufflePartition>> shuffle(
      String taskName, Layout layout, ShuffleKernel<T, R> kernel, Consumer<R> sink) {
    String name = driver.send(List.of(kernel).iterator(), context);
    TaskEnvironment environment = driver.createEnvironment(context);
    Exchange exchange = new Exchange(layout, context.cluster().orElseThrow().getTaskCount());
    JavaPairRDD<Integer, byte[]> records =
        SparkInvoker.call(() -> exchange.shuffle(parts, environment, name));
    readResults(
        driver.run(
            taskName,
            parts.getNumPartitions(),
            context,
            () -> exchange.collectResultFiles(records)),
        sink);
    AtomicInteger openOutputCount = new AtomicInteger(layout.writerCount());
    Runnable release =
        () -> {
          if (openOutputCount.decrementAndGet() == 0) {
            records.rdd().cleanShuffleDependencies(false);
          }
        };
    return IntStream.range(0, layout.writerCount())
        .<Parts<ShufflePartition>>mapToObj(outputIndex ->
            new SparkParts<>(
                SparkInvoker.call(() -> exchange.getPartitions(records, outputIndex)),
                driver,
                context,
                release))
        .toList();
  }

  @Override
  public <U> Parts<Map.Entry<T, U>> zip(Parts<U> other) {
    JavaRDD<U> others = ((SparkParts<U>) other).parts;
    return new SparkParts<>(
        SparkInvoker.call(() -> parts.zip(others).map(pair -> Map.entry(pair._1(), pair._2()))),
        driver,
        context,
        () -> {});
  }

  @Override
  public void close() {
    release.run();
  }
}
