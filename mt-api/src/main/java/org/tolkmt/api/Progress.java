package org.tolkmt.api;

/// A listener for the progress of long-running tasks.
@FunctionalInterface
public interface Progress {
  /// Discards all reports.
  Progress NONE = (name, steps) -> _ -> {};

  /// Starts the task `name` of `steps` steps, or of an unknown number if `steps` is -1.
  Task start(String name, long steps);

  /// A running task.
  @FunctionalInterface
  interface Task extends AutoCloseable {
    /// Reports that `steps` more steps are complete. Thread-safe.
    void advance(long steps);

    /// Ends the task. Called once, whether the task succeeded or failed.
    @Override
    default void close() {}
  }
}
