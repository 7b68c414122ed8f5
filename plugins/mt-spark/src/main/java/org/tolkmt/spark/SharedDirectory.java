package org.tolkmt.spark;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.util.SerializableConfiguration;
import org.tolkmt.api.TolkException;

/// The work directory, which the driver and all executors access through a Hadoop file system.
/// Kernels, parts and results are exchanged through it, so they need not fit in the driver's heap.
/// Each file is written once under a unique name, so retried tasks are harmless.
///
/// @param isDriverLocal whether the directory is on the driver's disk, in which case executors also
///   read the driver's other files directly
record SharedDirectory(String uri, boolean isDriverLocal, SerializableConfiguration configuration)
    implements Serializable {
  static final String LOCATION_PROPERTY = "spark.tolk.work";

  /// Creates the directory under [#LOCATION_PROPERTY] if that is set, or else under the home
  /// directory of Hadoop's default file system, or under `scratch` if that file system is local.
  static SharedDirectory create(JavaSparkContext spark, Path scratch) throws IOException {
    Configuration hadoop = spark.hadoopConfiguration();
    FileSystem defaultFileSystem = FileSystem.get(hadoop);
    boolean isDriverLocal =
        !spark.getConf().contains(LOCATION_PROPERTY)
            && defaultFileSystem instanceof LocalFileSystem;
    org.apache.hadoop.fs.Path parent =
        isDriverLocal
            ? toHadoop(scratch)
            : toHadoop(
                spark
                    .getConf()
                    .get(LOCATION_PROPERTY, defaultFileSystem.getHomeDirectory().toString()));
    FileSystem fileSystem = getFileSystem(parent, hadoop);
    org.apache.hadoop.fs.Path directory =
        fileSystem.makeQualified(
            new org.apache.hadoop.fs.Path(parent, "tolk-" + UUID.randomUUID()));
    if (!fileSystem.mkdirs(directory, new FsPermission("700"))) {
      throw new TolkException(parent + ": cannot create Spark's work directory there");
    }
    return new SharedDirectory(
        directory.toString(), isDriverLocal, new SerializableConfiguration(hadoop));
  }

  static org.apache.hadoop.fs.Path toHadoop(String location) {
    return new org.apache.hadoop.fs.Path(location);
  }

  static org.apache.hadoop.fs.Path toHadoop(Path file) {
    return new org.apache.hadoop.fs.Path(file.toUri());
  }

  /// Returns the local path of `location` if its scheme is `file`.
  static Optional<Path> toLocal(org.apache.hadoop.fs.Path location) {
    return "file".equals(location.toUri().getScheme())
        ? Optional.of(Path.of(location.toUri().getPath()))
        : Optional.empty();
  }

  /// Returns the file system of `location`. The local file system is unwrapped so that it writes no
  /// checksum files.
  static FileSystem getFileSystem(org.apache.hadoop.fs.Path location, Configuration settings)
      throws IOException {
    FileSystem fileSystem = location.getFileSystem(settings);
    return fileSystem instanceof LocalFileSystem local ? local.getRaw() : fileSystem;
  }

  private FileSystem getOwnFileSystem() throws IOException {
    return getFileSystem(toHadoop(uri), configuration.value());
  }

  String createUniqueName() {
    return uri + "/" + UUID.randomUUID();
  }

  OutputStream create(String name) throws IOException {
    requireVisible(uri);
    return getOwnFileSystem().create(toHadoop(name), false);
  }

  InputStream open(String name) throws IOException {
    requireVisible(uri);
    return getOwnFileSystem().open(toHadoop(name));
  }

  long size(String name) throws IOException {
    return getOwnFileSystem().getFileStatus(toHadoop(name)).getLen();
  }

  private void requireVisible(String name) throws IOException {
    if (!getOwnFileSystem().exists(toHadoop(name))) {
      throw new TolkException(
          "an executor cannot see "
              + name
              + "; set "
              + LOCATION_PROPERTY
              + " to a directory that all machines share");
    }
  }

  /// Makes `file`, which may be a directory, readable by executors, and returns its URI.
  String put(Path file) throws IOException {
    if (isDriverLocal) {
      return toHadoop(file).toString();
    }
    String name = createUniqueName() + "/" + file.toAbsolutePath().normalize().getFileName();
    org.apache.hadoop.fs.FileUtil.copy(
        file.toFile(), getOwnFileSystem(), toHadoop(name), false, configuration.value());
    return name;
  }

  /// Returns a local path for a URI from [#put]. A remote file is first copied to `scratch`, so
  /// that it can be memory-mapped.
  Path get(String name, Path scratch) throws IOException {
    requireVisible(name);
    Optional<Path> shared = toLocal(toHadoop(name));
    if (shared.isPresent()) {
      return shared.get();
    }
    Path copy = Files.createTempDirectory(scratch, "tolk-").resolve(toHadoop(name).getName());
    getOwnFileSystem().copyToLocalFile(false, toHadoop(name), toHadoop(copy), true);
    return copy;
  }

  void delete(String name) throws IOException {
    getOwnFileSystem().delete(toHadoop(name), true);
  }
}
