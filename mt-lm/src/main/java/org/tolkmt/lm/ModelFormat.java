package org.tolkmt.lm;

import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Function;
import org.tolkmt.api.Context;
import org.tolkmt.api.UsageException;
import org.tolkmt.core.io.AtomicFile;
import org.tolkmt.core.io.Compression;
import org.tolkmt.core.io.TemporaryDirectory;
import org.tolkmt.core.store.SpillFile;
import org.tolkmt.lm.arpa.ArpaWriter;
import org.tolkmt.lm.ngram.Ngrams;

/// The file formats of an [NgramModel].
public enum ModelFormat {
  /// The standard ARPA text format.
  ARPA,

  /// Memory-mapped, with the fastest queries.
  FAST,

  /// Memory-mapped, about a fifth of the size of [#FAST], with 8-bit quantization of probabilities
  /// and back-off weights.
  COMPACT;

  /// Returns [#ARPA] if `file` ends in `.arpa`, before any compression suffix, otherwise [#FAST].
  public static ModelFormat fromFileName(Path file) {
    return file.toString()
            .toLowerCase(Locale.ROOT)
            .endsWith(".arpa" + Compression.of(file).getSuffix())
        ? ARPA
        : FAST;
  }

  /// Writes the n-grams from `factory` to `file` atomically. They spill to a temporary directory
  /// next to `file`.
  void write(Path file, Context context, Function<SpillFile, Ngrams> factory) {
    if (this != ARPA && Compression.of(file) != Compression.NONE) {
      throw new UsageException(
          file
              + ": a binary model is mapped, so it cannot be compressed; name it .arpa"
              + Compression.of(file).getSuffix()
              + ", or use the compact layout");
    }
    try (TemporaryDirectory temporaryDirectory = TemporaryDirectory.createBeside(file);
        SpillFile spill = new SpillFile(temporaryDirectory.getPath())) {
      Ngrams ngrams = factory.apply(spill);
      switch (this) {
        case ARPA -> ArpaWriter.write(ngrams, file, context);
        case FAST ->
            AtomicFile.create(
                file, temporaryFile -> AutomatonWriter.write(ngrams, temporaryFile, context));
        case COMPACT ->
            AtomicFile.create(
                file, temporaryFile -> CompactWriter.write(ngrams, temporaryFile, context));
      }
    }
  }

  /// Returns the name used on the command line.
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
