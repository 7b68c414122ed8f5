package org.tolkmt.api;

import java.lang.foreign.Arena;
import java.util.Optional;
import org.tolkmt.api.work.Cluster;

/// The resources of a long-running job. The job's result may depend on `seed`, but never on
/// `threads` or `cluster`.
///
/// @param threads the maximum number of concurrent threads, at least 1
/// @param seed the seed of all random number generators
/// @param registry the source of other components
/// @param progress the listener for progress reports
/// @param cluster the cluster for distributed work; empty to run on this machine only
/// @param arena owns the files that the job maps; in training, it closes when the stage ends
public record Context(
    int threads,
    long seed,
    Registry registry,
    Progress progress,
    Optional<Cluster> cluster,
    Optional<Arena> arena) {
  /// Validates `threads`.
  ///
  /// @throws UsageException if `threads` is less than 1
  public Context {
    if (threads < 1) {
      throw new UsageException("the number of threads must be at least 1, not " + threads);
    }
  }

  /// Creates a context with no cluster and no arena.
  ///
  /// @throws UsageException if `threads` is less than 1
  public Context(int threads, long seed, Registry registry, Progress progress) {
    this(threads, seed, registry, progress, Optional.empty(), Optional.empty());
  }

  /// Returns a copy that allows `threads` concurrent threads.
  ///
  /// @throws UsageException if `threads` is less than 1
  public Context withThreads(int threads) {
    return new Context(threads, seed, registry, progress, cluster, arena);
  }

  /// Returns a copy with the random seed `seed`.
  public Context withSeed(long seed) {
    return new Context(threads, seed, registry, progress, cluster, arena);
  }

  /// Returns a copy that reports to `progress`.
  public Context withProgress(Progress progress) {
    return new Context(threads, seed, registry, progress, cluster, arena);
  }

  /// Returns a copy that distributes work to `cluster`, which the caller must close.
  public Context withCluster(Cluster cluster) {
    return new Context(threads, seed, registry, progress, Optional.of(cluster), arena);
  }

  /// Returns a copy that runs on this machine only.
  public Context withoutCluster() {
    return new Context(threads, seed, registry, progress, Optional.empty(), arena);
  }

  /// Returns a copy that maps files in `arena`, which the caller must close.
  public Context withArena(Arena arena) {
    return new Context(threads, seed, registry, progress, cluster, Optional.of(arena));
  }

  /// Returns the job's arena or, if it has none, a new one that the garbage collector releases.
  public Arena getArenaOrAuto() {
    return arena.orElseGet(Arena::ofAuto);
  }
}
