package org.tolkmt.core.store;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Cleaner;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.tolkmt.api.TolkException;

/// A shared arena that also closes the resources [registered][#register] with it. Thread-safe: a
/// thread that reads its memory during or after [#close] gets an [IllegalStateException].
///
/// An unclosed arena is unmapped once it is unreachable, without closing its resources. Each
/// [Section] keeps its arena reachable.
public final class ResourceArena implements Arena {
  private static final Cleaner CLEANER = Cleaner.create();
  private static final int MAX_CLOSE_ATTEMPTS = 2000;
  private static final Duration RETRY_DELAY = Duration.ofMillis(1);

  @SuppressWarnings("MustBeClosedChecker") // Closed by the Unmapper.
  private final Arena shared = Arena.ofShared();

  private final Cleaner.Cleanable cleanable = CLEANER.register(this, new Unmapper(shared));
  private final List<AutoCloseable> resources = new ArrayList<>();
  private final Set<Object> registered = Collections.newSetFromMap(new IdentityHashMap<>());

  /// Returns `resource`. If it is [AutoCloseable], it is closed once, with this arena.
  public synchronized <T> T register(T resource) {
    if (resource instanceof AutoCloseable closeable && registered.add(closeable)) {
      resources.add(closeable);
      if (!isOpen()) {
        closeResources();
        throw new IllegalStateException("the arena is closed");
      }
    }
    return resource;
  }

  public boolean isOpen() {
    return shared.scope().isAlive();
  }

  @Override
  public MemorySegment allocate(long byteSize, long byteAlignment) {
    return shared.allocate(byteSize, byteAlignment);
  }

  @Override
  public MemorySegment.Scope scope() {
    return shared.scope();
  }

  /// Closes the resources in reverse order of registration, then unmaps the files. Idempotent.
  @Override
  public void close() {
    try {
      closeResources();
    } finally {
      unmap();
    }
  }

  private synchronized void unmap() {
    // Not through the cleanable alone, which runs only once, even if it fails.
    new Unmapper(shared).run();
    cleanable.clean();
    // Another thread may have registered a resource meanwhile.
    closeResources();
  }

  private synchronized List<AutoCloseable> removeResources() {
    List<AutoCloseable> removed = List.copyOf(resources.reversed());
    resources.clear();
    return removed;
  }

  /// Closes every resource, and throws the first failure.
  private void closeResources() {
    TolkException failure = null;
    for (AutoCloseable resource : removeResources()) {
      try {
        resource.close();
      } catch (Exception e) {
        if (failure == null) {
          failure =
              new TolkException("cannot close " + resource.getClass().getName() + ": " + e, e);
        } else {
          failure.addSuppressed(e);
        }
      }
    }
    if (failure != null) {
      throw failure;
    }
  }

  /// Retries, because an arena cannot close while another thread computes a checksum in it.
  private record Unmapper(Arena shared) implements Runnable {
    @Override
    public void run() {
      for (int attempt = 1; shared.scope().isAlive(); attempt++) {
        try {
          shared.close();
        } catch (IllegalStateException e) {
          if (attempt == MAX_CLOSE_ATTEMPTS) {
            throw e;
          }
          LockSupport.parkNanos(RETRY_DELAY.toNanos());
        }
      }
    }
  }
}
