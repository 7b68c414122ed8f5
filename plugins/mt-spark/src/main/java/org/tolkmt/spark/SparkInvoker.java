package org.tolkmt.spark;

import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import org.tolkmt.api.TolkException;

/// Calls Spark and Hadoop with the plugin's class loader, and translates their exceptions.
final class SparkInvoker {
  private SparkInvoker() {}

  /// Runs `action` with the plugin's class loader as the context class loader, through which Spark
  /// and Hadoop load classes. A checked exception is rethrown as the [TolkException] among its
  /// causes, or else as a new one with a one-line message.
  static <T> T call(Callable<T> action) {
    Thread thread = Thread.currentThread();
    ClassLoader previousLoader = thread.getContextClassLoader();
    thread.setContextClassLoader(SparkInvoker.class.getClassLoader());
    try {
      return action.call();
    } catch (InterruptedException e) {
      thread.interrupt();
      throw new CancellationException("interrupted");
    } catch (RuntimeException e) {
      throw e;
    } catch (Exception e) {
      throw toTolkException(e);
    } finally {
      thread.setContextClassLoader(previousLoader);
    }
  }

  /// An action without a result.
  @FunctionalInterface
  interface Action {
    void run() throws Exception;
  }

  static void run(Action action) {
    call(() -> {
      action.run();
      return action;
    });
  }

  static TolkException toTolkException(Exception failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof TolkException tolkException) {
        return tolkException;
      }
    }
    String reason = Objects.toString(failure.getMessage(), failure.toString());
    return new TolkException("Spark: " + reason.lines().findFirst().orElse(""), failure);
  }
}
