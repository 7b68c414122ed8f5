package org.tolkmt.core.io;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.tolkmt.api.TolkException;

/// Writes files atomically: a file has either its old content or all of the new content.
public final class AtomicFile {
  /// The name suffix of a file or directory that is still being written.
  public static final String PARTIAL_SUFFIX = ".partial";

  private static final Pattern OPEN_STREAM =
      Pattern.compile("/dev/(stdout|stderr|fd/\\d+)|/proc/\\w+/fd/\\d+");

  private AtomicFile() {}

  /// Produces a file's bytes.
  @FunctionalInterface
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  /// Creates a file at a path that does not exist yet.
  @FunctionalInterface
  public interface Factory {
    void create(Path newFile) throws IOException;
  }

  /// Calls `factory` with a temporary path, and atomically moves the result to `file`.
  public static void create(Path file, Factory factory) {
    try (TemporaryDirectory temporary = TemporaryDirectory.createBeside(file)) {
      Path newFile = temporary.getPath().resolve(String.valueOf(file.getFileName()));
      factory.create(newFile);
      if (isDevice(file)) {
        writeVerbatim(file, out -> Files.copy(newFile, out));
      } else {
        copyPermissions(file, newFile);
        replace(file, partial -> Files.move(newFile, partial));
      }
    } catch (IOException e) {
      throw TolkException.fromIoException(file, e);
    }
  }

  /// Writes `content`, compressed according to the extension of `file`.
  public static void write(Path file, Content content) {
    writeVerbatim(
        file,
        out -> {
          try (OutputStream compressed =
              Compression.of(file).compress(CloseShieldOutputStream.wrap(out))) {
            content.writeTo(compressed);
          }
        });
  }

  /// Writes `content` without compression.
  public static void writeVerbatim(Path file, Content content) {
    try {
      if (!isDevice(file)) {
        replace(
            file,
            partial -> {
              try (OutputStream out =
                  Files.newOutputStream(partial, StandardOpenOption.CREATE_NEW)) {
                copyPermissions(file, partial);
                content.writeTo(out);
              }
            });
      } else {
        try (OutputStream out = Files.newOutputStream(file, StandardOpenOption.APPEND)) {
          content.writeTo(out);
        }
      }
    } catch (IOException e) {
      throw TolkException.fromIoException(file, e);
    }
  }

  /// Returns whether `file` is a device, a pipe or an open stream such as `/dev/stdout`. These are
  /// written in place, never replaced.
  public static boolean isDevice(Path file) {
    return Files.exists(file)
        && !Files.isDirectory(file)
        && (!Files.isRegularFile(file)
            || OPEN_STREAM.matcher(file.toAbsolutePath().normalize().toString()).matches());
  }

  private static void replace(Path name, Factory factory) throws IOException {
    Path file = Files.exists(name) ? name.toRealPath() : name;
    String randomSuffix = Long.toHexString(new SplittableRandom().nextLong());
    Path partial = file.resolveSibling(file.getFileName() + "." + randomSuffix + PARTIAL_SUFFIX);
    partial.toFile().deleteOnExit();
    try {
      factory.create(partial);
      try (FileChannel channel =
          FileChannel.open(
              partial,
              Files.isWritable(partial) ? StandardOpenOption.WRITE : StandardOpenOption.READ)) {
        channel.force(false);
      }
      Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(partial);
    }
  }

  /// Preserves the POSIX permissions of a replaced file.
  private static void copyPermissions(Path from, Path to) throws IOException {
    PosixFileAttributeView view = Files.getFileAttributeView(to, PosixFileAttributeView.class);
    if (view != null && Files.exists(from)) {
      view.setPermissions(Files.getPosixFilePermissions(from));
    }
  }

  /// Rejects an output `file` that is a directory, is one of `others`, or is inside one of them.
  public static void requireSeparate(Path file, List<Path> others) {
    if (Files.isDirectory(file)) {
      throw new TolkException(file + ": is a directory; expected a file name");
    }
    for (Path other : others) {
      if (!isDevice(file)
          && !isDevice(other)
          && resolveRealPath(file).startsWith(resolveRealPath(other))) {
        throw new TolkException(
            file + ": writing this would change " + other + "; choose another name");
      }
    }
  }

  /// Resolves symbolic links. `path` need not exist, but its parent directory must.
  private static Path resolveRealPath(Path path) {
    try {
      return Files.exists(path)
          ? path.toRealPath()
          : requireNonNull(path.toAbsolutePath().getParent())
              .toRealPath()
              .resolve(path.getFileName());
    } catch (IOException e) {
      throw TolkException.fromIoException(path, e);
    }
  }
}
