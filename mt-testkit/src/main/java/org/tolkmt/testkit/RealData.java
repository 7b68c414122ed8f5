package org.tolkmt.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Assumptions;
import org.tolkmt.core.io.LineReader;

/// The public corpora and models in the directory that the `TOLK_DATA` environment variable names.
public final class RealData {
  private RealData() {}

  /// Resolves `name` against the data directory. Skips the calling test if there is no such
  /// directory.
  public static Path getPath(String name) {
    String directory = System.getenv().getOrDefault("TOLK_DATA", "");
    Assumptions.assumeTrue(
        !directory.isEmpty() && Files.isDirectory(Path.of(directory)),
        "TOLK_DATA names no directory");
    return Path.of(directory, name);
  }

  /// Reads the UTF-8 lines of [#getPath] of `name`.
  public static List<String> readLines(String name) {
    return LineReader.readAll(getPath(name), UTF_8);
  }
}
