package org.tolkmt.core;

import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Function;
import java.util.function.Supplier;

/// A thread-safe object pool. Calls `factory` when no instance is idle.
public final class ObjectPool<T> {
  private final Supplier<T> factory;
  private final Deque<T> idle = new ConcurrentLinkedDeque<>();

  public ObjectPool(Supplier<T> factory) {
    this.factory = factory;
  }

  /// Applies `action` to a pooled instance. If `action` throws, the instance is discarded.
  public <R> R withInstance(Function<T, R> action) {
    T instance = Objects.requireNonNullElseGet(idle.poll(), factory);
    R result = action.apply(instance);
    idle.push(instance);
    return result;
  }

  /// Removes and returns all idle instances.
  public List<T> drain() {
    List<T> all = List.copyOf(idle);
    idle.clear();
    return all;
  }
}
