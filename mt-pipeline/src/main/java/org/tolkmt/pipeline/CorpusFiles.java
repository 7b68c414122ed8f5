package org.tolkmt.pipeline;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.tolkmt.api.Context;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.text.CorpusFormat;
import org.tolkmt.api.text.FileType;
import org.tolkmt.core.corpus.WhiteSpace;
import org.tolkmt.core.io.Compression;
import org.tolkmt.core.io.LineCollector;

/// Reads a command's DATA argument: the common prefix of two plain-text files, or one file in a
/// [CorpusFormat].
public final class CorpusFiles {
  private CorpusFiles() {}

  /// Reads and validates the parallel text of `data`.
  ///
  /// @throws TolkException if it is malformed or empty, or its sides differ in length or are
  ///   identical
  public static ParallelText read(FileType.Request data, Context context) {
    Path path = data.file();
    Optional<ParallelText> text = readFormatted(data, context);
    text.ifPresent(found -> found.requireUsable(path.toString()));
    return text.orElseGet(() ->
        ParallelText.read(
            ParallelText.find(path, data.source()),
            ParallelText.find(path, data.target()),
            data.encoding(),
            context));
  }

  /// Returns the pairs without validation, or empty if no format has the file's extension, ignoring
  /// any compression suffix.
  public static Optional<ParallelText> readFormatted(FileType.Request data, Context context) {
    return findFormat(data.file(), context).map(format -> read(format, data, context));
  }

  /// Returns the target side of a formatted file, or empty if no format has its extension.
  ///
  /// @throws TolkException if a unit has a source but no target, which would score as a mistake
  public static Optional<List<String>> readReferences(FileType.Request data, Context context) {
    Optional<ParallelText> text = readFormatted(data, context);
    text.ifPresent(units -> requireSide(data.file(), "reference", units.target(), units.source()));
    return text.map(ParallelText::target);
  }

  /// Requires that no unit of `testSet` has only one side, if `file` is a formatted file. In plain
  /// files, a blank line is taken as given.
  public static void requireCompleteUnits(Path file, ParallelText testSet, Context context) {
    if (findFormat(file, context).isPresent()) {
      requireSide(file, "reference", testSet.target(), testSet.source());
      requireSide(file, "source", testSet.source(), testSet.target());
    }
  }

  private static void requireSide(
      Path file, String role, List<String> side, List<String> otherSide) {
    int[] missing =
        IntStream.range(0, side.size())
            .filter(unit -> side.get(unit).isBlank() && !otherSide.get(unit).isBlank())
            .toArray();
    if (missing.length > 0) {
      throw new TolkException(
          ("%s: the %s is missing in %d of %d units, first in unit %d (fuzzy and unreviewed"
                  + " translations count as missing); complete or remove those units")
              .formatted(file, role, missing.length, side.size(), missing[0] + 1));
    }
  }

  private static Optional<CorpusFormat> findFormat(Path file, Context context) {
    String name = file.toString();
    String uncompressedName =
        name.substring(0, name.length() - Compression.of(file).getSuffix().length());
    return FileType.findByExtension(
        uncompressedName, () -> context.registry().getAll(CorpusFormat.class));
  }

  private static ParallelText read(CorpusFormat format, FileType.Request data, Context context) {
    LineCollector source = new LineCollector(context);
    LineCollector target = new LineCollector(context);
    try {
      format.read(
          data,
          (sentence, translation) -> {
            source.add(collapseWhitespace(sentence));
            target.add(collapseWhitespace(translation));
          });
    } catch (IOException e) {
      throw TolkException.fromIoException(data.file(), e);
    }
    return new ParallelText(source.finish(), target.finish());
  }

  private static String collapseWhitespace(String text) {
    return String.join(" ", WhiteSpace.split(text));
  }
}
