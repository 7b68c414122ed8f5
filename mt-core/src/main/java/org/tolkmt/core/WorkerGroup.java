package org.tolkmt.core;

import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/// The threads of one parallel loop.
final class WorkerGroup {
  private volatile @Nullable Throwable failure;
  private int runningCount;

  /// The number of running threads that are blocked on input and hold no item.
  private int idleCount;

  boolean isHealthy() {
    return failure == null;
  }

  /// Runs `work` on each of `threads` new threads, and rethrows the first failure.
  void run(int threads, Runnable work) {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException("interrupted");
    }
    synchronized (this) {
      for (int i = 0; i < threads; i++) {
        Thread worker =
            new Thread(
                () -> {
                  work.run();
                  recordExit(null);
                },
                "tolk-" + i);
        worker.setDaemon(true);
        worker.setUncaughtExceptionHandler((thread, e) -> recordExit(e));
        worker.start();
        runningCount++;
      }
      awaitTermination();
    }
    Throwable thrown = failure;
    if (thrown instanceof Error error) {
      throw error;
    }
    if (thrown != null) {
      throw thrown instanceof RuntimeException e ? e : new IllegalStateException(thrown);
    }
  }

  /// Marks the calling thread as blocked on input. After a failure, [#run] does not wait for such
  /// threads.
  synchronized void beginIdle() {
    idleCount++;
    if (failure != null) {
      notifyAll();
    }
  }

  /// Ends [#beginIdle], and returns false if a thread has failed.
  synchronized boolean endIdle() {
    idleCount--;
    return isHealthy();
  }

  private synchronized void recordExit(@Nullable Throwable thrown) {
    runningCount--;
    recordFailure(thrown);
    notifyAll();
  }

  private synchronized void recordFailure(@Nullable Throwable thrown) {
    if (failure == null) {
      failure = thrown;
    }
  }

  private synchronized void awaitTermination() {
    boolean interrupted = false;
    while (runningCount > (isHealthy() ? 0 : idleCount)) {
      try {
        wait();
      } catch (InterruptedException e) {
        interrupted = true;
        recordFailure(new CancellationException("interrupted"));
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
