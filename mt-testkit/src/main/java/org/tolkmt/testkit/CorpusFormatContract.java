package org.tolkmt.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.text.CorpusFormat;
import org.tolkmt.api.text.FileType;

/// The contract of a [CorpusFormat].
public abstract class CorpusFormatContract extends Contract<CorpusFormat> {
  protected CorpusFormatContract(String... specs) {
    super(CorpusFormat.class, specs);
  }

  @ComponentTest
  void namesAMalformedFileInTheError(CorpusFormat format, @TempDir Path directory)
      throws IOException {
    FileType.Request request = createMalformedFile(format, directory);
    assertNamesFile(
        request,
        assertThrows(TolkException.class, () -> format.read(request, (source, target) -> {})));
  }

  /// Writes a file with the extension of `format` that is neither UTF-8 nor an archive.
  static FileType.Request createMalformedFile(FileType format, Path directory) throws IOException {
    format
        .getExtensions()
        .forEach(suffix ->
            assertTrue(suffix.matches("\\.[a-z0-9]+"), "invalid file extension " + suffix));
    Path file =
        Files.write(
            directory.resolve("malformed-src.de" + format.getExtensions().get(0)),
            new byte[] {'a', (byte) 0xe4, 'b', (byte) 0xff, 'c'});
    return new FileType.Request(file, "de", "en", UTF_8);
  }

  static void assertNamesFile(FileType.Request request, TolkException failure) {
    assertTrue(
        String.valueOf(failure.getMessage()).contains(request.file().toString()),
        "the file is not named in: " + failure.getMessage());
  }
}
