package org.tolkmt.api.work;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/// A sequence of work items, processed in parallel by local threads or by the workers of a
/// [Cluster].
///
/// Each method returns when its work is complete, and reports progress under `taskName`, unless
/// that is empty. A `sink` is called on the caller's machine, by one thread at a time.
///
/// @param <T> the type of a part
public interface Parts<T> extends AutoCloseable {
  /// Applies `kernel` to each part, and passes the results to `sink` in the order of the parts.
  <R> void collect(String taskName, Kernel<T, R> kernel, Consumer<R> sink);

  /// Applies `kernel` to each part, and keeps the results on the workers. `kernel` may modify its
  /// part and return it, if these parts are not used again.
  <R> Parts<R> map(String taskName, Kernel<T, R> kernel);

  /// Distributes the parts among the workers, applies `kernel` once to each worker's parts, and
  /// passes each result to `sink`. The distribution is nondeterministic, so the aggregate of the
  /// results must not depend on it.
  <R> void sweep(String taskName, Kernel<Iterator<T>, R> kernel, Consumer<R> sink);

  /// Like [#sweep], but `kernel` also sends records to the writers that `layout` describes. Returns
  /// the partitions of each writer. A lost partition is recomputed from these parts, so they must
  /// stay open while the partitions are in use.
  <R> List<Parts<ShufflePartition>> shuffle(
      String taskName, Layout layout, ShuffleKernel<T, R> kernel, Consumer<R> sink);

  /// Pairs each part with the part of `other` at the same index. Both must come from shuffles with
  /// equal partition counts. The result need not be closed.
  <U> Parts<Map.Entry<T, U>> zip(Parts<U> other);

  /// Releases the memory and the spill files of these parts.
  @Override
  void close();

  /// The dimensions of a shuffle.
  ///
  /// @param writerCount the number of [ShuffleWriter]s, one for each record type
  /// @param partitionCount the number of partitions of each writer
  /// @param spillDirectory the directory for spill files, if the workers are local threads
  record Layout(int writerCount, int partitionCount, Path spillDirectory) {}

  /// The [Kernel] of a shuffle.
  ///
  /// @param <T> the type of a part
  /// @param <R> the type of a worker's result
  @FunctionalInterface
  interface ShuffleKernel<T, R> extends Serializable {
    /// Sends the records of one worker's `parts` to `writers`, and returns that worker's result.
    R distribute(Iterator<T> parts, List<ShuffleWriter> writers);
  }
}
