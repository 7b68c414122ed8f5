package org.tolkmt.pipeline.stage;

import java.io.File;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.apache.commons.io.FileUtils;
import org.tolkmt.api.TolkException;
import org.tolkmt.core.store.FileFormat;

/// The list of a finished stage's files, used to detect missing or corrupt ones. A [FileFormat]
/// file verifies itself when read, so only its name is listed; any other file also has a CRC-32C.
public final class StageChecksums {
  /// Also distinguishes a stage directory from a user's directory with a similar name.
  static final String FILE = ".tolk-stage";

  private static final String SELF_CHECKING = "-";

  private StageChecksums() {}

  static void write(Path directory) throws IOException {
    StringBuilder lines = new StringBuilder();
    try (Stream<Path> files = Files.walk(directory)) {
      for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
        String name = directory.relativize(file).toString().replace(File.separatorChar, '/');
        lines
            .append(FileFormat.detectKind(file).isPresent() ? SELF_CHECKING : computeChecksum(file))
            .append(' ')
            .append(name)
            .append('\n');
      }
    }
    Files.writeString(directory.resolve(FILE), lines);
  }

  /// Throws if a listed file is missing or corrupt. Accepts a `directory` without the list, because
  /// copying may omit hidden files.
  public static void verify(Path directory) {
    Path checksumFile = directory.resolve(FILE);
    try {
      for (String line :
          Files.exists(checksumFile) ? Files.readAllLines(checksumFile) : List.<String>of()) {
        int space = line.indexOf(' ');
        Path file = directory.resolve(line.substring(space + 1));
        if (space < 0 || !Files.isRegularFile(file)) {
          throw createCorruptionError(file, directory);
        }
        if (!line.startsWith(SELF_CHECKING) && !line.startsWith(computeChecksum(file))) {
          throw createCorruptionError(file, directory);
        }
      }
    } catch (CharacterCodingException | InvalidPathException e) {
      throw createCorruptionError(checksumFile, directory);
    } catch (IOException e) {
      throw TolkException.fromIoException(checksumFile, e);
    }
  }

  private static TolkException createCorruptionError(Path file, Path directory) {
    return new TolkException(
        file
            + ": the file is missing or corrupt; restore it, or delete "
            + directory
            + " and train again");
  }

  private static String computeChecksum(Path file) throws IOException {
    return HexFormat.of()
        .toHexDigits((int) FileUtils.checksum(file.toFile(), new CRC32C()).getValue());
  }
}
