package org.tolkmt.cli.lm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.UsageException;
import org.tolkmt.cli.base.BaseCommand;
import org.tolkmt.core.io.AtomicFile;
import org.tolkmt.core.io.LineReader;
import org.tolkmt.core.io.TemporaryDirectory;
import org.tolkmt.lm.ModelFormat;
import picocli.CommandLine.Option;

/// The options for a language model's output file and format.
final class LmOutput {
  @Option(
      names = "--output",
      required = true,
      paramLabel = "FILE",
      description = "The output model; - writes ARPA to standard output.")
  private Path file = Path.of("-");

  @Option(
      names = "--format",
      paramLabel = "NAME",
      description =
          "One of ${COMPLETION-CANDIDATES} (default: arpa for an ARPA file extension, else fast).")
  private @Nullable ModelFormat format;

  /// Calls `writer` with the output path and format. Throws if that path is one of `inputs`.
  void write(BaseCommand command, List<Path> inputs, BiConsumer<Path, ModelFormat> writer) {
    if (!BaseCommand.isStandardStream(file)) {
      AtomicFile.requireSeparate(file, inputs);
      writer.accept(file, Objects.requireNonNullElse(format, ModelFormat.fromFileName(file)));
      return;
    }
    if (format != null && format != ModelFormat.ARPA) {
      throw new UsageException("only ARPA can be written to standard output; give --output a file");
    }
    try (TemporaryDirectory temporary = TemporaryDirectory.create()) {
      Path arpa = temporary.getPath().resolve("ARPA");
      writer.accept(arpa, ModelFormat.ARPA);
      try (LineReader lines = LineReader.open(arpa, UTF_8)) {
        command.print(out -> lines.forEachRemaining(out::writeLine));
      }
    }
  }
}
