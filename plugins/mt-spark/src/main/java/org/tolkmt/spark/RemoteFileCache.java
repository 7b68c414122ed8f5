package org.tolkmt.spark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.UsageException;

/// Caches one [RemoteCopy] per remote location. Equivalent URIs share a copy, so a command can
/// still detect that its output is its input.
final class RemoteFileCache {
  private final Configuration configuration;
  private final Path scratch;

  /// Keyed by canonical URI, with a trailing slash.
  private final Map<String, RemoteCopy> copies = new LinkedHashMap<>();

  RemoteFileCache(Configuration configuration, Path scratch) {
    this.configuration = configuration;
    this.scratch = scratch;
  }

  Path fetch(String uri) {
    return SparkInvoker.call(() -> {
      try {
        org.apache.hadoop.fs.Path remote = SharedDirectory.toHadoop(uri);
        Optional<Path> local = SharedDirectory.toLocal(remote);
        return local.isPresent() ? local.get() : getOrCreateCopy(remote).path();
      } catch (IOException e) {
        throw TolkException.fromIoException(uri, e);
      } catch (IllegalArgumentException e) {
        // Hadoop throws this for a malformed URI or an unknown host.
        throw new TolkException(uri + ": " + e.getMessage(), e);
      }
    });
  }

  private RemoteCopy getOrCreateCopy(org.apache.hadoop.fs.Path remote) throws IOException {
    if (remote.getName().isEmpty()) {
      throw new UsageException(remote + " has no file name");
    }
    FileSystem fileSystem = remote.getFileSystem(configuration);
    String canonicalUri =
        Objects.toString(fileSystem.getCanonicalServiceName(), fileSystem.getUri().toString())
            + remote.toUri().getPath()
            + "/";
    RemoteCopy copy = copies.get(canonicalUri);
    if (copy == null) {
      if (copies.keySet().stream()
          .anyMatch(other -> other.startsWith(canonicalUri) || canonicalUri.startsWith(other))) {
        throw new UsageException(
            remote + " contains or is inside another remote path; use disjoint paths");
      }
      copy =
          new RemoteCopy(
              fileSystem.makeQualified(remote),
              configuration,
              Files.createTempDirectory(scratch, "copy-"));
      copies.put(canonicalUri, copy);
    }
    return copy;
  }

  /// Uploads all copies, continuing after a failure, and then reports all failures together.
  void store() {
    List<String> failures = new ArrayList<>();
    for (RemoteCopy copy : copies.values()) {
      try {
        SparkInvoker.run(copy::store);
      } catch (TolkException e) {
        failures.add(String.valueOf(e.getMessage()));
      }
    }
    if (!failures.isEmpty()) {
      throw new TolkException(String.join("\n", failures));
    }
  }
}
