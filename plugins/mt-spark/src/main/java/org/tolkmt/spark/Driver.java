package org.tolkmt.spark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerStageCompleted;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.tolkmt.api.Context;
import org.tolkmt.api.Progress;

/// The driver side of Spark jobs: serialises their inputs, submits them and reports their progress.
final class Driver implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Driver.class);

  private final JavaSparkContext spark;
  private final SharedDirectory sharedDirectory;
  private final ReferenceRegistry references;
  private final Listener listener = new Listener();

  Driver(JavaSparkContext spark, Path scratch) throws IOException {
    this.spark = spark;
    sharedDirectory = SharedDirectory.create(spark, scratch);
    references = new ReferenceRegistry(sharedDirectory, scratch);
    spark.sc().addSparkListener(listener);
  }

  JavaSparkContext spark() {
    return spark;
  }

  TaskEnvironment createEnvironment(Context context) {
    TaskEnvironment environment =
        new TaskEnvironment(sharedDirectory, references.forPlugins(context.registry()));
    environment.setRegistry(context.registry());
    return environment;
  }

  /// Serialises `objects` to the shared directory for the executors, and returns the file name.
  @SuppressWarnings(
      "ReferenceEquality") // replace returns the same instance if it needs no reference.
  String send(Iterator<?> objects, Context context) {
    String name =
        createEnvironment(context)
            .write(
                objects,
                object -> {
                  Object replaced = references.replace(object, context);
                  return replaced != object && replaced instanceof RemoteReference reference
                      ? new ObjectFile.Envelope(reference)
                      : object;
                });
    logWrittenBytes(List.of(name));
    return name;
  }

  /// Runs `job`, which has `taskCount` tasks and returns the names of their output files.
  synchronized List<String> run(
      String taskName, int taskCount, Context context, Callable<List<String>> job) {
    String jobGroup = UUID.randomUUID().toString();
    try (Progress.Task task =
        (taskName.isEmpty() ? Progress.NONE : context.progress()).start(taskName, taskCount)) {
      listener.task = task;
      spark.setJobGroup(jobGroup, taskName, true);
      List<String> files = SparkInvoker.call(job);
      logWrittenBytes(files);
      return files;
    } catch (CancellationException e) {
      spark.cancelJobGroup(jobGroup);
      throw e;
    } finally {
      listener.task = steps -> {};
      spark.clearJobGroup();
    }
  }

  private void logWrittenBytes(List<String> files) {
    if (LOG.isDebugEnabled()) {
      LOG.debug(
          "Wrote {} bytes to the work directory",
          files.stream()
              .mapToLong(file -> SparkInvoker.call(() -> sharedDirectory.size(file)))
              .sum());
    }
  }

  void delete(List<String> files) {
    files.forEach(file -> SparkInvoker.run(() -> sharedDirectory.delete(file)));
  }

  @Override
  public void close() {
    spark.sc().removeSparkListener(listener);
    TaskEnvironment.removeCache(sharedDirectory);
    delete(List.of(sharedDirectory.uri()));
  }

  private static final class Listener extends SparkListener {
    volatile Progress.Task task = steps -> {};

    @Override
    public void onTaskEnd(SparkListenerTaskEnd end) {
      task.advance(end.taskInfo().successful() ? 1 : 0);
    }

    @Override
    public void onStageCompleted(SparkListenerStageCompleted end) {
      if (end.stageInfo().taskMetrics() != null) {
        LOG.debug(
            "Shuffled {} bytes",
            end.stageInfo().taskMetrics().shuffleWriteMetrics().bytesWritten());
      }
    }
  }
}
