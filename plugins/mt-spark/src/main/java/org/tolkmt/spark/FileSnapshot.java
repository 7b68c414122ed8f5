package org.tolkmt.spark;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/// A fingerprint (size, modification time and file key) of every file under a root path. A
/// directory's fingerprint is the empty string.
record FileSnapshot(Map<Path, String> byPath) {
  static FileSnapshot of(Path root) throws IOException {
    Map<Path, String> fingerprints = new HashMap<>();
    try (Stream<Path> paths =
        Files.exists(root) ? Files.walk(root, FileVisitOption.FOLLOW_LINKS) : Stream.empty()) {
      for (Path path : paths.toList()) {
        BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
        fingerprints.put(
            path,
            file.isDirectory()
                ? ""
                : file.size() + " " + file.lastModifiedTime() + " " + file.fileKey());
      }
    }
    return new FileSnapshot(fingerprints);
  }

  /// Returns the direct children of `directory`, subdirectories first.
  List<Path> listChildren(Path directory) {
    return byPath.keySet().stream()
        .filter(path -> directory.equals(path.getParent()))
        .sorted(Comparator.comparing(byPath::get))
        .toList();
  }
}
