package org.tolkmt.core;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.tolkmt.api.Context;
import org.tolkmt.api.Progress;
import org.tolkmt.api.work.Kernel;
import org.tolkmt.api.work.Parts;
import org.tolkmt.api.work.ShufflePartition;
import org.tolkmt.api.work.ShuffleWriter;
import org.tolkmt.core.store.SpillFile;
import org.tolkmt.core.store.SpillShuffleWriter;

/// In-process [Parts], which threads share without copying.
record LocalParts<T>(int count, IntFunction<T> parts, Context context, Runnable release)
    implements Parts<T> {
  private static final int WINDOW_PER_THREAD = 4;

  @Override
  public <R> void collect(String taskName, Kernel<T, R> kernel, Consumer<R> sink) {
    try (Progress.Task task = startTask(taskName)) {
      Parallel.stream(
          context.threads(),
          WINDOW_PER_THREAD,
          IntStream.range(0, count).iterator(),
          index -> apply(kernel, index, task),
          sink);
    }
  }

  @Override
  public <R> Parts<R> map(String taskName, Kernel<T, R> kernel) {
    try (Progress.Task task = startTask(taskName)) {
      List<R> results = Parallel.map(context.threads(), count, index -> apply(kernel, index, task));
      return new LocalParts<>(count, results::get, context, () -> {});
    }
  }

  private <R> R apply(Kernel<T, R> kernel, int index, Progress.Task task) {
    R result = kernel.apply(parts.apply(index));
    task.advance(1);
    return result;
  }

  @Override
  public <R> void sweep(String taskName, Kernel<Iterator<T>, R> kernel, Consumer<R> sink) {
    Queue<R> results = new ConcurrentLinkedQueue<>();
    try (Progress.Task task = startTask(taskName)) {
      Parallel.distributeIndices(
          context.threads(),
          count,
          indices ->
              results.add(
                  kernel.apply(
                      indices.mapToObj(index -> apply(part -> part, index, task)).iterator())));
    }
    results.forEach(sink);
  }

  @Override
  public <R> List<Parts<ShufflePartition>> shuffle(
      String taskName, Layout layout, ShuffleKernel<T, R> kernel, Consumer<R> sink) {
    List<ShuffleWriter> writers = new ArrayList<>();
    List<Parts<ShufflePartition>> partitions = new ArrayList<>();
    try {
      while (writers.size() < layout.writerCount()) {
        SpillFile spill = new SpillFile(layout.spillDirectory());
        SpillShuffleWriter writer = new SpillShuffleWriter(spill, layout.partitionCount());
        writers.add(writer);
        partitions.add(
            new LocalParts<>(layout.partitionCount(), writer::getPartition, context, spill::close));
      }
      sweep(taskName, assignedParts -> kernel.distribute(assignedParts, writers), sink);
      return partitions;
    } catch (RuntimeException e) {
      partitions.forEach(Parts::close);
      throw e;
    }
  }

  @Override
  public <U> Parts<Map.Entry<T, U>> zip(Parts<U> other) {
    IntFunction<U> others = ((LocalParts<U>) other).parts;
    return new LocalParts<>(
        count, index -> Map.entry(parts.apply(index), others.apply(index)), context, () -> {});
  }

  private Progress.Task startTask(String taskName) {
    return (taskName.isEmpty() ? Progress.NONE : context.progress()).start(taskName, count);
  }

  @Override
  public void close() {
    release.run();
  }
}
