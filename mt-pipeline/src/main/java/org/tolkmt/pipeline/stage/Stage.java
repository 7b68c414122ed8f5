package org.tolkmt.pipeline.stage;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.tolkmt.api.TolkException;
import org.tolkmt.core.io.AtomicFile;
import org.tolkmt.core.store.ResourceArena;

/// A node of the training graph, and an entry of the stage cache. Its output is an immutable
/// directory, created atomically and named by its [Fingerprint]. If the directory exists, the stage
/// is skipped, as are the stages that only it depends on.
public final class Stage {
  private final Path directory;
  private final StageProfiler profiler;
  private final Work work;

  /// Writes the output into an empty `directory`, calling [#getOrBuildOutput] on the stages that it
  /// depends on. `arena` closes before the directory is renamed or deleted.
  @FunctionalInterface
  public interface Work {
    void writeOutput(Path directory, Arena arena) throws IOException;
  }

  public Stage(Path directory, StageProfiler profiler, Work work) {
    this.profiler = profiler;
    this.directory = directory;
    this.work = work;
  }

  /// Returns the name of the output directory, without running the stage.
  public String getName() {
    return directory.getFileName().toString();
  }

  /// Returns the output directory. Verifies it on a cache hit, and otherwise runs the stage.
  public Path getOrBuildOutput() {
    if (Files.isDirectory(directory)) {
      StageChecksums.verify(directory);
    } else {
      profiler.beginStage(getName());
      try {
        build();
      } catch (IOException e) {
        throw TolkException.fromIoException(directory, e);
      }
      profiler.endStage();
    }
    return directory;
  }

  private void build() throws IOException {
    Path partial = getPartialPath(directory);
    deleteRecursively(partial);
    try {
      try (Arena arena = new ResourceArena()) {
        work.writeOutput(Files.createDirectory(partial), arena);
      }
      StageChecksums.write(partial);
      flushToDisk(partial);
      Files.move(partial, directory, StandardCopyOption.ATOMIC_MOVE);
      deleteRecursively(getCheckpointDirectory(partial));
    } finally {
      deleteRecursively(partial);
    }
  }

  /// Returns work that copies the stage directory `original`, using hard links where possible.
  public static Work copyOf(Path original) {
    return (copy, _) -> {
      try (Stream<Path> files = Files.walk(original)) {
        for (Path file :
            files.skip(1).filter(each -> !each.endsWith(StageChecksums.FILE)).toList()) {
          Path target = copy.resolve(original.relativize(file));
          try {
            Files.createLink(target, file);
          } catch (IOException | UnsupportedOperationException e) {
            // `file` is a directory, is on another file system, or hard links are unsupported.
            Files.copy(file, target);
          }
        }
      }
    };
  }

  /// Syncs all files before the rename, so that a power failure cannot leave them truncated.
  private static void flushToDisk(Path directory) throws IOException {
    try (Stream<Path> files = Files.walk(directory)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
          channel.force(false);
        }
      }
    }
  }

  /// Deletes `entry` if it is a stage or partial output. A stage is renamed first, so that a crash
  /// cannot leave an incomplete directory under its final name.
  public static void remove(Path entry) throws IOException {
    if (entry.toString().endsWith(AtomicFile.PARTIAL_SUFFIX)) {
      deleteRecursively(entry);
    } else if (Files.exists(entry.resolve(StageChecksums.FILE))) {
      deleteRecursively(getPartialPath(entry));
      deleteRecursively(Files.move(entry, getPartialPath(entry)));
    }
  }

  /// Returns the directory for checkpoints from which an interrupted stage can resume.
  public static Path getCheckpointDirectory(Path stageDirectory) {
    return stageDirectory.resolveSibling("checkpoints-" + stageDirectory.getFileName());
  }

  private static Path getPartialPath(Path directory) {
    return directory.resolveSibling(directory.getFileName() + AtomicFile.PARTIAL_SUFFIX);
  }

  private static void deleteRecursively(Path entry) throws IOException {
    if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
      PathUtils.deleteDirectory(entry);
    } else {
      Files.deleteIfExists(entry);
    }
  }
}
