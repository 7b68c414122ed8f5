package org.tolkmt.cli.model;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.Context;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.UsageException;
import org.tolkmt.cli.base.BaseCommand;
import org.tolkmt.cli.base.Output;
import org.tolkmt.core.io.LineBatches;
import org.tolkmt.core.io.LineFormatException;
import org.tolkmt.core.io.LineReader;
import org.tolkmt.pipeline.CorpusFiles;
import org.tolkmt.pipeline.Corrections;
import org.tolkmt.pipeline.ParallelText;
import org.tolkmt.pipeline.TranslationSystem;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Adds corrected pairs to a model of any engine, without retraining.",
    footer = {
      "%nWithout DATA, each line of standard input is a source, a tab and its translation.",
      "%nExample:%n  tolk learn --model model --source 'Guten Tag!' --target 'Hello!'"
    })
public final class LearnCommand extends BaseCommand {
  @Parameters(arity = "0..1", paramLabel = "DATA", description = "The pairs, as for tolk train.")
  private @Nullable Path data;

  @Option(
      names = "--model",
      required = true,
      paramLabel = "DIR",
      description = "The model directory.")
  private Path model;

  @Option(names = "--source", paramLabel = "TEXT", description = "The source of a single pair.")
  private @Nullable String source;

  @Option(names = "--target", paramLabel = "TEXT", description = "Its translation.")
  private @Nullable String target;

  @Option(names = "--list", description = "List the stored corrections, tab-separated.")
  private boolean list;

  @Option(
      names = "--remove",
      paramLabel = "TEXT",
      description = "Remove the correction of this source text.")
  private @Nullable String sourceToRemove;

  @Override
  protected void run(Context context) {
    if ((source == null) != (target == null)
        || Stream.of(data, source, sourceToRemove).filter(Objects::nonNull).count() + (list ? 1 : 0)
            > 1) {
      throw new UsageException("give one of DATA, --source with --target, --list and --remove");
    }
    Corrections corrections = TranslationSystem.openCorrections(model);
    if (list) {
      print(out ->
          corrections.list().forEach(each -> out.writeLine(each.source() + "\t" + each.target())));
    } else if (sourceToRemove != null) {
      if (!corrections.remove(sourceToRemove)) {
        throw new TolkException(
            model
                + " has no correction of "
                + LineFormatException.quote(sourceToRemove)
                + "; see --list");
      }
    } else if (source != null && target != null) {
      Corrections.Pair pair = new Corrections.Pair(source, target);
      print(out -> learnPairs(corrections, List.of(pair), out));
    } else if (data != null && !isStandardStream(data)) {
      List<Corrections.Pair> pairs = readPairs(data, context);
      print(out -> learnPairs(corrections, pairs, out));
    } else {
      try (LineReader lines = openInput(null)) {
        print(out ->
            new LineBatches(lines)
                .forEachRemaining(batch -> learnPairs(corrections, parsePairs(batch), out)));
      }
    }
  }

  private List<Corrections.Pair> readPairs(Path file, Context context) {
    try (TranslationSystem system = TranslationSystem.load(model, context)) {
      ParallelText text = CorpusFiles.read(system.createFileRequest(file, getEncoding()), context);
      return IntStream.range(0, text.size())
          .filter(k -> !text.source().get(k).isBlank() && !text.target().get(k).isBlank())
          .mapToObj(k -> new Corrections.Pair(text.source().get(k), text.target().get(k)))
          .toList();
    }
  }

  private static List<Corrections.Pair> parsePairs(LineBatches.Batch batch) {
    List<Corrections.Pair> pairs = new ArrayList<>();
    batch.forEachLine(line -> {
      String[] sides = line.split("\t", -1);
      if (sides.length != 2 || sides[0].isBlank() || sides[1].isBlank()) {
        throw new LineFormatException("expected a source, a tab and a translation");
      }
      pairs.add(new Corrections.Pair(sides[0], sides[1]));
    });
    return pairs;
  }

  /// Stores `pairs`, then writes and flushes an acknowledgement line.
  private static void learnPairs(
      Corrections corrections, List<Corrections.Pair> pairs, Output out) {
    corrections.add(pairs);
    out.writeLine("Learned " + pairs.size() + (pairs.size() == 1 ? " pair" : " pairs"));
    out.flush();
  }
}
