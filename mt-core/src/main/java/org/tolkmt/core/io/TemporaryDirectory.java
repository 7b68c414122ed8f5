package org.tolkmt.core.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.file.PathUtils;
import org.slf4j.LoggerFactory;
import org.tolkmt.api.TolkException;

/// An owner-only directory that is deleted on [#close] or at JVM shutdown.
public final class TemporaryDirectory implements AutoCloseable {
  private final Path path;
  private final Thread shutdownHook = new Thread(this::delete);

  private TemporaryDirectory(Path parent) {
    try {
      path = Files.createTempDirectory(parent, "tolk-");
    } catch (IOException e) {
      throw TolkException.fromIoException(parent, e);
    }
    Runtime.getRuntime().addShutdownHook(shutdownHook);
  }

  /// Creates a directory in `java.io.tmpdir`.
  public static TemporaryDirectory create() {
    return new TemporaryDirectory(Path.of(System.getProperty("java.io.tmpdir")));
  }

  /// Creates a directory next to the output `file`, whose file system is likely to have free space.
  public static TemporaryDirectory createBeside(Path file) {
    Path parent = file.toAbsolutePath().getParent();
    return parent == null || AtomicFile.isDevice(file) ? create() : new TemporaryDirectory(parent);
  }

  public Path getPath() {
    return path;
  }

  @Override
  public void close() {
    delete();
    Runtime.getRuntime().removeShutdownHook(shutdownHook);
  }

  private void delete() {
    try {
      PathUtils.deleteDirectory(path);
    } catch (IOException e) {
      LoggerFactory.getLogger(TemporaryDirectory.class)
          .warn("Could not remove {}: {}", path, e.toString());
    }
  }
}
