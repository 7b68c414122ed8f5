package org.tolkmt.pipeline.model;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.tolkmt.api.TolkException;
import org.tolkmt.pipeline.TrainingReport;
import org.tolkmt.pipeline.stage.Fingerprint;
import org.tolkmt.pipeline.stage.Stage;
import org.tolkmt.pipeline.stage.StageProfiler;

/// An exclusively locked model directory or stage cache. An existing model stays intact, even after
/// a crash, until [#publish] replaces it atomically.
public final class ModelDirectory implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(ModelDirectory.class);
  private static final String LOCK_FILE = ".tolk-lock";

  private static final String CACHE_MARKER = ".tolk-cache";

  /// Matches the names that Tolk generates. No other entry is ever deleted.
  private static final Pattern GENERATED_NAME =
      Pattern.compile(
          "[-\\w]+-[0-9a-f]{"
              + Fingerprint.HEX_DIGITS
              + "}(\\.partial)?|model\\.toml\\.[0-9a-f]+\\.partial");

  /// Closing any channel to a file releases the process's lock on it, so a second thread must fail
  /// before it opens the lock file.
  private static final Set<Path> LOCKED_PATHS = ConcurrentHashMap.newKeySet();

  private final Path path;
  private final Path realPath;
  private final FileChannel lock;
  private StageProfiler profiler = new StageProfiler(null);

  private ModelDirectory(Path path, Path realPath, FileChannel lock) {
    this.path = path;
    this.realPath = realPath;
    this.lock = lock;
  }

  /// Locks a model directory. `path` must be new, empty or created by Tolk.
  public static ModelDirectory lock(Path path) {
    // Publishing a model there would remove the other models' stages.
    if (Files.exists(path.resolve(CACHE_MARKER))) {
      throw new TolkException(path + ": a stage cache; choose another directory for the model");
    }
    return acquire(path);
  }

  /// Locks a stage cache. `path` must be new, empty or an existing stage cache.
  public static ModelDirectory lockCache(Path path) {
    if (Files.exists(path.resolve(ModelToml.FILE))) {
      throw new TolkException(path + ": a model; choose another directory for the cache");
    }
    ModelDirectory cache = acquire(path);
    try {
      Files.write(path.resolve(CACHE_MARKER), new byte[0]);
      return cache;
    } catch (IOException e) {
      cache.close();
      throw TolkException.fromIoException(path, e);
    }
  }

  private static ModelDirectory acquire(Path path) {
    try {
      requireEmptyOrManaged(path);
      Path realPath = (Files.isDirectory(path) ? path : Files.createDirectories(path)).toRealPath();
      if (!LOCKED_PATHS.add(realPath)) {
        throw createLockedError(path);
      }
      try {
        return new ModelDirectory(path, realPath, lockFile(path));
      } catch (IOException | RuntimeException e) {
        LOCKED_PATHS.remove(realPath);
        throw e;
      }
    } catch (IOException e) {
      throw TolkException.fromIoException(path, e);
    }
  }

  private static FileChannel lockFile(Path path) throws IOException {
    FileChannel channel =
        FileChannel.open(
            path.resolve(LOCK_FILE), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    if (channel.tryLock() == null) {
      channel.close();
      throw createLockedError(path);
    }
    return channel;
  }

  private static TolkException createLockedError(Path path) {
    return new TolkException(
        path
            + ": another run is writing this "
            + (Files.exists(path.resolve(CACHE_MARKER)) ? "cache" : "model")
            + "; wait for it, or choose another directory");
  }

  private static void requireEmptyOrManaged(Path path) throws IOException {
    if (!Files.exists(path) || Files.exists(path.resolve(LOCK_FILE))) {
      return;
    }
    if (!Files.isDirectory(path)) {
      throw new TolkException(path + ": a file, but a model is a directory; choose another name");
    }
    if (Files.exists(path.resolve(ModelToml.FILE))) {
      // Rejects another program's file of that name.
      ModelToml.read(path);
    } else if (!PathUtils.isEmptyDirectory(path)) {
      throw new TolkException(
          path + ": this directory holds other files; choose a new or empty one for the model");
    }
  }

  public Path getPath() {
    return path;
  }

  /// Creates a stage without running it. `inputs` must cover everything that its output depends on.
  public Stage createStage(String name, Fingerprint inputs, Stage.Work work) {
    String directoryName = name.replaceAll("[^-\\w]", "_") + "-" + inputs.add(name).finish();
    profiler.addPlanned(directoryName);
    return new Stage(path.resolve(directoryName), profiler, work);
  }

  public StageProfiler getProfiler() {
    return profiler;
  }

  /// Makes the stages created after this call measure heap usage, and report to `listener`.
  public void setCostListener(Consumer<TrainingReport.Cost> listener) {
    profiler = new StageProfiler(listener);
  }

  /// Copies the stages that `manifest` references from `cache` into this directory.
  public void copyStagesFrom(Manifest manifest, ModelDirectory cache) {
    for (String name : manifest.getStageDirectories()) {
      new Stage(path.resolve(name), profiler, Stage.copyOf(cache.path.resolve(name)))
          .getOrBuildOutput();
    }
  }

  /// Writes `manifest` atomically, and deletes the stages that it does not reference.
  public void publish(Manifest manifest) {
    ModelToml.write(manifest, path);
    Set<String> referenced = manifest.getStageDirectories();
    try (Stream<Path> entries = Files.list(path)) {
      for (Path entry : entries.toList()) {
        String name = entry.getFileName().toString();
        if (GENERATED_NAME.matcher(name).matches() && !referenced.contains(name)) {
          Stage.remove(entry);
        }
      }
    } catch (IOException e) {
      LOG.warn("The model is complete, but old files are left in {}: {}", path, e.toString());
    }
  }

  @Override
  public void close() {
    try {
      lock.close();
    } catch (IOException e) {
      throw TolkException.fromIoException(path, e);
    } finally {
      LOCKED_PATHS.remove(realPath);
    }
  }
}
