package org.tolkmt.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.tolkmt.core.io.Sha256;

final class Directories {
  private Directories() {}

  /// Maps each relative path in `directory` to its SHA-256 digest, or to an empty string for a
  /// subdirectory.
  static Map<String, String> hashContents(Path directory) {
    Map<String, String> contents = new TreeMap<>();
    try (Stream<Path> entries = Files.walk(directory)) {
      for (Path entry : entries.toList()) {
        contents.put(
            directory.relativize(entry).toString(),
            Files.isDirectory(entry)
                ? ""
                : HexFormat.of().formatHex(Sha256.newDigest().digest(Files.readAllBytes(entry))));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return contents;
  }

  static Path copy(Path directory, Path destination) throws IOException {
    FileUtils.copyDirectory(directory.toFile(), destination.toFile());
    return destination;
  }
}
