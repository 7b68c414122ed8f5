package org.tolkmt.pipeline;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.tolkmt.api.Context;
import org.tolkmt.api.TolkException;
import org.tolkmt.core.Parallel;
import org.tolkmt.core.Plugins;
import org.tolkmt.core.corpus.ParallelValidator;
import org.tolkmt.core.io.Compression;
import org.tolkmt.core.io.LineCollector;
import org.tolkmt.core.io.LineReader;
import org.tolkmt.core.io.Lines;

/// A line-aligned parallel corpus of raw text.
///
/// @param source the source sentences
/// @param target their translations, of equal count
public record ParallelText(List<String> source, List<String> target) {
  public ParallelText {
    source = Lines.copyOf(source);
    target = Lines.copyOf(target);
    ParallelValidator.requireEqualLineCounts(
        "the source", source.size(), "the target", target.size());
  }

  /// Reads and validates `sourceFile` and `targetFile`.
  ///
  /// @throws TolkException if they are empty, differ in line count or are identical
  public static ParallelText read(Path sourceFile, Path targetFile, Charset encoding) {
    return read(sourceFile, targetFile, encoding, Plugins.defaultContext());
  }

  /// Reads and validates two files, keeping the text off the heap if `context` has a cluster.
  public static ParallelText read(
      Path sourceFile, Path targetFile, Charset encoding, Context context) {
    List<List<String>> sides =
        Parallel.map(
            2,
            2,
            side -> {
              try (LineReader lines =
                  LineReader.open(side == 0 ? sourceFile : targetFile, encoding)) {
                return LineCollector.read(lines, context);
              }
            });
    return of(sourceFile.toString(), sides.get(0), targetFile.toString(), sides.get(1));
  }

  /// Validates two sides as [#read] does. Error messages use `sourceName` and `targetName`.
  public static ParallelText of(
      String sourceName, List<String> source, String targetName, List<String> target) {
    ParallelValidator.requireEqualLineCounts(sourceName, source.size(), targetName, target.size());
    ParallelText text = new ParallelText(source, target);
    text.requireUsable(sourceName + " and " + targetName);
    return text;
  }

  /// Returns the file `prefix.language`, with or without a compression suffix.
  public static Path find(Path prefix, String language) {
    String uncompressedName = prefix + "." + language;
    List<Path> found =
        Arrays.stream(Compression.values())
            .map(kind -> Path.of(uncompressedName + kind.getSuffix()))
            .filter(Files::exists)
            .toList();
    if (found.isEmpty()) {
      throw new TolkException(
          uncompressedName
              + ": no such file, compressed or not"
              + (Files.exists(prefix)
                  ? "; give the path that both languages' files start with, or a file of a format that 'tolk plugins' lists (mt-documents has TMX, XLIFF, PO and WMT's)"
                  : ""));
    }
    // A file beside its compressed copy is common, and only ambiguous if their contents differ.
    for (Path other : found.subList(1, found.size())) {
      if (!haveEqualLines(found.get(0), other)) {
        throw new TolkException(found.get(0) + " and " + other + " differ; remove or rename one");
      }
    }
    return found.get(0);
  }

  private static boolean haveEqualLines(Path file, Path other) {
    try (LineReader first = LineReader.open(file, StandardCharsets.ISO_8859_1);
        LineReader second = LineReader.open(other, StandardCharsets.ISO_8859_1)) {
      while (first.hasNext() && second.hasNext()) {
        if (!first.next().equals(second.next())) {
          return false;
        }
      }
      return first.hasNext() == second.hasNext();
    }
  }

  /// Returns the concatenation of `texts`.
  public static ParallelText concatenate(List<ParallelText> texts) {
    return new ParallelText(
        Lines.concatenate(texts.stream().map(ParallelText::source).toList()),
        Lines.concatenate(texts.stream().map(ParallelText::target).toList()));
  }

  /// Returns the number of pairs.
  public int size() {
    return source.size();
  }

  /// Returns the pairs whose 0-based line index satisfies `predicate`.
  public ParallelText select(IntPredicate predicate) {
    int[] lines = IntStream.range(0, size()).filter(predicate).toArray();
    return new ParallelText(Lines.select(source, lines), Lines.select(target, lines));
  }

  public boolean hasBothSides(int line) {
    return !source.get(line).isBlank() && !target.get(line).isBlank();
  }

  public void requireUsable(String name) {
    ParallelValidator.requireUsable(name, source, target);
  }
}
