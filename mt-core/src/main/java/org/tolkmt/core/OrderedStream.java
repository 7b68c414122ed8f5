package org.tolkmt.core;

import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// One call of [Parallel#stream]: items get sequential indices, and results are emitted in index
/// order.
final class OrderedStream<T, R> {
  private final long capacity;
  private final Iterator<T> input;
  private final Function<T, R> function;
  private final Consumer<R> sink;
  private final WorkerGroup workers = new WorkerGroup();

  /// Guards `input` and `takenCount`. This object's monitor guards the output.
  private final Object inputLock = new Object();

  private long takenCount;
  private final Map<Long, R> pendingResults = new HashMap<>();
  private long emittedCount;
  private boolean ended;

  private record IndexedItem<T>(long index, T item) {}

  OrderedStream(long capacity, Iterator<T> input, Function<T, R> function, Consumer<R> sink) {
    this.capacity = capacity;
    this.input = input;
    this.function = function;
    this.sink = sink;
  }

  void run(int threads) {
    workers.run(
        threads,
        () -> {
          try {
            for (IndexedItem<T> next = takeNext(); next != null; next = takeNext()) {
              emitInOrder(next.index, function.apply(next.item));
            }
          } finally {
            markEnded();
          }
        });
  }

  /// Returns the next item, or null at the end. Leaves the idle state while holding `inputLock`, so
  /// that items that precede a failure are still processed.
  private @Nullable IndexedItem<T> takeNext() {
    workers.beginIdle();
    synchronized (inputLock) {
      IndexedItem<T> next;
      boolean healthy;
      try {
        next =
            awaitCapacity(takenCount) && input.hasNext()
                ? new IndexedItem<>(takenCount++, input.next())
                : null;
      } catch (RuntimeException e) {
        markEnded();
        throw e;
      } finally {
        healthy = workers.endIdle();
      }
      return healthy ? next : null;
    }
  }

  /// Blocks until `index` is within the reorder window. Returns false if the stream has ended.
  private synchronized boolean awaitCapacity(long index) {
    while (!ended && index - emittedCount >= capacity) {
      try {
        wait();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new CancellationException("interrupted");
      }
    }
    return !ended;
  }

  /// If `sink` throws, `emittedCount` does not advance, so no later result is emitted.
  private synchronized void emitInOrder(long index, R result) {
    pendingResults.put(index, result);
    for (R ready = pendingResults.remove(emittedCount);
        ready != null;
        ready = pendingResults.remove(emittedCount)) {
      sink.accept(ready);
      emittedCount++;
    }
    notifyAll();
  }

  private synchronized void markEnded() {
    ended = true;
    notifyAll();
  }
}
