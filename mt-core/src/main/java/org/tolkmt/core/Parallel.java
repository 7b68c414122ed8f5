package org.tolkmt.core;

import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/// Parallel loops. Items are assigned to threads one at a time, in order. The first failure stops
/// the loop, and is rethrown after the items in progress finish. Interrupting the caller stops the
/// loop with a [CancellationException].
public final class Parallel {
  private Parallel() {}

  /// Runs `body` for each index below `count`.
  public static void forEach(int threads, int count, IntConsumer body) {
    forEachWith(threads, count, () -> body);
  }

  /// Like [#forEach], but each thread gets its own body from `bodyFactory`, which can hold
  /// thread-local buffers.
  public static void forEachWith(
      int threads, int count, Supplier<? extends IntConsumer> bodyFactory) {
    distributeIndices(threads, count, indices -> indices.forEach(bodyFactory.get()));
  }

  /// Calls `work` once per thread, with the stream of the indices that the thread claims.
  static void distributeIndices(int threads, int count, Consumer<IntStream> work) {
    AtomicLong next = new AtomicLong();
    WorkerGroup workers = new WorkerGroup();
    workers.run(
        Math.min(threads, count),
        () ->
            work.accept(
                LongStream.generate(next::getAndIncrement)
                    .takeWhile(i -> i < count && workers.isHealthy())
                    .mapToInt(i -> (int) i)));
  }

  /// Returns the results of `function` for the indices in `[0, count)`, in order.
  public static <R> List<R> map(int threads, int count, IntFunction<R> function) {
    AtomicReferenceArray<R> results = new AtomicReferenceArray<>(count);
    forEach(threads, count, i -> results.set(i, function.apply(i)));
    return IntStream.range(0, count).mapToObj(results::get).toList();
  }

  /// Maps `input` through `function`, in order. Each result is passed to `sink` as soon as all
  /// earlier results have been, even while `input` blocks. Calls to `input` are serialized, as are
  /// calls to `sink`. A failure is rethrown without waiting for `input`.
  ///
  /// @param window the maximum number of items in flight per thread
  public static <T, R> void stream(
      int threads, int window, Iterator<T> input, Function<T, R> function, Consumer<R> sink) {
    new OrderedStream<>((long) threads * window, input, function, sink).run(threads);
  }
}
