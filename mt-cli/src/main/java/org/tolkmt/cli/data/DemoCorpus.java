package org.tolkmt.cli.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.tolkmt.api.TolkException;
import org.tolkmt.cli.base.Output;
import org.tolkmt.core.io.LineReader;
import org.tolkmt.pipeline.ParallelText;

/** The model-written German-English corpus inside the jar. */
public final class DemoCorpus {
  private static final List<String> FILES =
      List.of("train.de", "train.en", "dev.de", "dev.en", "test.de", "test.en");

  private DemoCorpus() {}

  /// Reads the split `name`: `train`, `dev` or `test`.
  public static ParallelText readSplit(String name) {
    return new ParallelText(readLines(name + ".de"), readLines(name + ".en"));
  }

  /// Copies all splits to `directory`. Throws first if a file of the same name has other content.
  public static void copyTo(Path directory) {
    for (String name : FILES) {
      Path file = directory.resolve(name);
      if (Files.exists(file) && !LineReader.readAll(file, UTF_8).equals(readLines(name))) {
        throw new TolkException(file + ": another file has this name; choose another directory");
      }
    }
    try {
      Files.createDirectories(directory.toFile().getCanonicalFile().toPath());
    } catch (IOException e) {
      throw TolkException.fromIoException(directory, e);
    }
    FILES.forEach(name ->
        Output.writeTo(
            directory.resolve(name), List.of(), out -> readLines(name).forEach(out::writeLine)));
  }

  private static List<String> readLines(String file) {
    try (LineReader reader =
        LineReader.open(
            requireNonNull(DemoCorpus.class.getResourceAsStream("/org/tolkmt/cli/demo/" + file)),
            file,
            UTF_8)) {
      return reader.toList();
    }
  }
}
