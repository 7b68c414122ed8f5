package org.tolkmt.core.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.tolkmt.api.Context;
import org.tolkmt.api.Progress;
import org.tolkmt.core.Parallel;

/// Parses the lines of a large file in parallel.
public final class LineParser {
  private LineParser() {}

  /// Applies `parser` to each non-blank line of the UTF-8 `file`, and passes the results to `sink`
  /// in order. A [LineFormatException] from either is rethrown with the file name and line number.
  public static <T> void parse(
      Path file, Context context, Function<String, T> parser, Consumer<T> sink) {
    try (LineReader reader = LineReader.open(file, UTF_8);
        Progress.Task task = context.progress().start("Reading " + file.getFileName(), -1)) {
      Parallel.<LineBatches.Batch, Runnable>stream(
          context.threads(),
          2,
          new LineBatches(reader),
          batch -> {
            List<T> parsed = new ArrayList<>();
            batch.forEachLine(line -> parsed.add(parser.apply(line)));
            Iterator<T> results = parsed.iterator();
            task.advance(parsed.size());
            return () -> batch.forEachLine(line -> sink.accept(results.next()));
          },
          Runnable::run);
    }
  }
}
