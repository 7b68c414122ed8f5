package org.tolkmt.core;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.work.Kernel;

/// A lazily initialized value that is not serialized, so each process that receives it creates its
/// own instance.
@SuppressWarnings("serial")
public final class ProcessLocal<T> implements Serializable {
  private final Factory<T> factory;
  private transient @Nullable T value;

  /// Creates the value. It may capture the same objects as a [Kernel].
  @FunctionalInterface
  public interface Factory<T> extends Serializable {
    T create();
  }

  public ProcessLocal(Factory<T> factory) {
    this.factory = factory;
  }

  public synchronized T get() {
    if (value == null) {
      value = factory.create();
    }
    return value;
  }
}
