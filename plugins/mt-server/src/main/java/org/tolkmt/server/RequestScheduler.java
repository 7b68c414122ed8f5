package org.tolkmt.server;

import io.javalin.http.HttpStatus;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/// Schedules requests on the translation threads, round-robin by line, so a long request can use
/// all threads without blocking short ones.
final class RequestScheduler implements AutoCloseable {
  private final Limits limits;
  private final ExecutorService executor;
  private final Semaphore queueSlots;

  RequestScheduler(Limits limits) {
    this.limits = limits;
    executor = Executors.newFixedThreadPool(limits.threadCount());
    queueSlots = new Semaphore(limits.maxRequests());
  }

  int getPendingRequestCount() {
    return limits.maxRequests() - queueSlots.availablePermits();
  }

  /// Acquires a queue slot and starts the request's timeout. Throws a 429 error if the queue is
  /// full.
  Permit acquirePermit() {
    if (!queueSlots.tryAcquire()) {
      throw new RequestException(
          HttpStatus.TOO_MANY_REQUESTS,
          "Slowdown: " + limits.maxRequests() + " requests are already pending");
    }
    return new Permit();
  }

  /// One request's queue slot and deadline.
  final class Permit implements AutoCloseable {
    private final long deadline = System.nanoTime() + limits.timeout().toNanos();

    <R> R run(Supplier<R> function) {
      return map(List.of(function), Supplier::get).get(0);
    }

    /// Applies `function` to `items` in parallel. On timeout it throws a 503 error; running items
    /// finish, and no more are started.
    <T, R> List<R> map(List<T> items, Function<T, R> function) {
      Job<T, R> job = new Job<>(items, function);
      for (int thread = 0; thread < Math.min(limits.threadCount(), items.size()); thread++) {
        executor.execute(job);
      }
      try {
        return items.isEmpty()
            ? List.of()
            : job.completion.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
      } catch (ExecutionException e) {
        throw e.getCause() instanceof RuntimeException cause
            ? cause
            : new IllegalStateException(e.getCause());
      } catch (TimeoutException | InterruptedException e) {
        job.completion.cancel(false);
        throw new RequestException(
            HttpStatus.SERVICE_UNAVAILABLE,
            "the request timed out after "
                + limits.timeout().toMillis() / 1000.0
                + " seconds; send less text per request");
      }
    }

    @Override
    public void close() {
      queueSlots.release();
    }
  }

  /// Each call of `run` processes one item, and then resubmits the job at the tail of the queue.
  private final class Job<T, R> implements Runnable {
    final CompletableFuture<List<R>> completion = new CompletableFuture<>();
    private final List<T> items;
    private final Function<T, R> function;
    private final AtomicReferenceArray<R> results;
    private final AtomicInteger nextIndex = new AtomicInteger();
    private final AtomicInteger finishedCount = new AtomicInteger();

    Job(List<T> items, Function<T, R> function) {
      this.items = items;
      this.function = function;
      results = new AtomicReferenceArray<>(items.size());
    }

    @Override
    public void run() {
      int item = nextIndex.getAndIncrement();
      if (item >= items.size() || completion.isDone()) {
        return;
      }
      try {
        results.set(item, function.apply(items.get(item)));
        if (finishedCount.incrementAndGet() == items.size()) {
          completion.complete(IntStream.range(0, items.size()).mapToObj(results::get).toList());
        } else {
          executor.execute(this);
        }
      } catch (RuntimeException | Error e) {
        completion.completeExceptionally(e);
      }
    }
  }

  @Override
  public void close() {
    executor.shutdownNow();
  }
}
