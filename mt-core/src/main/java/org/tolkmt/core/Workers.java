package org.tolkmt.core;

import java.util.Iterator;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.tolkmt.api.Context;
import org.tolkmt.api.work.Kernel;
import org.tolkmt.api.work.Parts;

/// Runs tasks on a context's cluster or, if it has none, on its threads.
public final class Workers {
  private Workers() {}

  /// Returns one part for each index in `[0, count)`.
  public static Parts<Integer> createIndexParts(int count, Context context) {
    return of(count, index -> index, context);
  }

  /// Returns `count` parts, which `parts` creates lazily in this process.
  public static <T> Parts<T> of(int count, IntFunction<T> parts, Context context) {
    return context
        .cluster()
        .map(cluster ->
            cluster.scatter(
                IntStream.range(0, count).mapToObj(parts).iterator(),
                count / cluster.getTaskCount() + 1,
                context))
        .orElseGet(() -> new LocalParts<>(count, parts, context, () -> {}));
  }

  /// Maps `items` through `kernel`, and passes the results to `sink` in order. Threads emit results
  /// incrementally, as in [Parallel#stream]. A cluster first consumes all items, and reports
  /// progress as `taskName`.
  ///
  /// @param batchSize the number of items per cluster task, or the reorder window per thread
  public static <T, R> void stream(
      String taskName,
      Iterator<T> items,
      int batchSize,
      Kernel<T, R> kernel,
      Consumer<R> sink,
      Context context) {
    if (context.cluster().isEmpty()) {
      Parallel.stream(context.threads(), batchSize, items, kernel::apply, sink);
      return;
    }
    try (Parts<T> parts = context.cluster().get().scatter(items, batchSize, context)) {
      parts.collect(taskName, kernel, sink);
    }
  }
}
