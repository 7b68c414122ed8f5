package org.tolkmt.spark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileContext;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Options;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.work.Cluster;
import org.tolkmt.core.io.AtomicFile;

/// A copy, on the driver's disk, of a file or directory in a Hadoop file system.
final class RemoteCopy {
  private final org.apache.hadoop.fs.Path remotePath;
  private final Configuration configuration;
  private final FileSystem fileSystem;
  private final Path path;
  private final FileSnapshot initialSnapshot;

  /// Copies `remotePath` into the empty `directory`, as specified by [Cluster#fetch].
  RemoteCopy(org.apache.hadoop.fs.Path remotePath, Configuration configuration, Path directory)
      throws IOException {
    this.remotePath = remotePath;
    this.configuration = configuration;
    fileSystem = remotePath.getFileSystem(configuration);
    for (FileStatus status : findMatchingFiles(fileSystem, remotePath)) {
      fileSystem.copyToLocalFile(
          false,
          status.getPath(),
          SharedDirectory.toHadoop(directory.resolve(status.getPath().getName())),
          true);
    }
    path = directory.resolve(remotePath.getName());
    initialSnapshot = FileSnapshot.of(path);
  }

  private static List<FileStatus> findMatchingFiles(
      FileSystem files, org.apache.hadoop.fs.Path address) throws IOException {
    if (files.exists(address)) {
      return List.of(files.getFileStatus(address));
    }
    return files.exists(address.getParent())
        ? Arrays.stream(
                files.listStatus(
                    address.getParent(),
                    other -> other.getName().startsWith(address.getName() + ".")))
            .filter(FileStatus::isFile)
            .toList()
        : List.of();
  }

  Path path() {
    return path;
  }

  /// Uploads the local changes. On failure they are moved to a temporary directory, because they
  /// may be expensive to recompute.
  void store() throws IOException {
    try {
      store(path, remotePath, FileSnapshot.of(path));
    } catch (IOException | RuntimeException e) {
      Path backup =
          Files.move(path, Files.createTempDirectory("tolk-result-").resolve(remotePath.getName()));
      IOException cause = e instanceof IOException io ? io : new IOException(e.getMessage(), e);
      throw new TolkException(
          TolkException.fromIoException(remotePath, cause).getMessage()
              + "; the result is kept in "
              + backup,
          e);
    }
  }

  /// Uploads each new file or directory with one atomic rename. Directories precede files and
  /// deletions come last, so a model is always consistent: `model.toml` is replaced after all files
  /// that it references.
  private void store(Path from, org.apache.hadoop.fs.Path to, FileSnapshot currentSnapshot)
      throws IOException {
    if (!Objects.equals(currentSnapshot.byPath().get(from), initialSnapshot.byPath().get(from))) {
      replace(to, Files.exists(from) ? Optional.of(from) : Optional.empty());
      return;
    }
    for (Path child :
        Stream.concat(
                currentSnapshot.listChildren(from).stream(),
                initialSnapshot.listChildren(from).stream())
            .distinct()
            .toList()) {
      store(
          child,
          new org.apache.hadoop.fs.Path(to, String.valueOf(child.getFileName())),
          currentSnapshot);
    }
  }

  private void replace(org.apache.hadoop.fs.Path destination, Optional<Path> replacement)
      throws IOException {
    org.apache.hadoop.fs.Path partial =
        new org.apache.hadoop.fs.Path(
            destination.getParent(), UUID.randomUUID() + AtomicFile.PARTIAL_SUFFIX);
    FileContext fileContext = FileContext.getFileContext(destination.toUri(), configuration);
    try {
      if (replacement.isPresent()) {
        fileSystem.copyFromLocalFile(SharedDirectory.toHadoop(replacement.get()), partial);
        fileContext.rename(partial, destination, Options.Rename.OVERWRITE);
      } else {
        fileContext.rename(destination, partial);
      }
    } finally {
      fileSystem.delete(partial, true);
    }
  }
}
