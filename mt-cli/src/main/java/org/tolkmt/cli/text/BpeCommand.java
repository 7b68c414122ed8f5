package org.tolkmt.cli.text;

import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.Context;
import org.tolkmt.api.UsageException;
import org.tolkmt.api.text.Tokenizer;
import org.tolkmt.core.corpus.EncodedCorpus;
import org.tolkmt.core.corpus.WhiteSpace;
import org.tolkmt.core.io.LineReader;
import org.tolkmt.text.BpeCodes;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "bpe",
    description =
        "Learns, applies or undoes byte pair encoding of tokenized text, as subword-nmt does.",
    footer =
        "%nExample:%n  tolk text bpe --learn 10000 train.tok > codes%n  tolk text bpe --codes codes test.tok | tolk text bpe --undo")
final class BpeCommand extends LineCommand {
  @Option(
      names = "--learn",
      paramLabel = "N",
      description = "Learn N merge operations, and write the codes file.")
  private @Nullable Integer mergeCount;

  @Option(
      names = "--codes",
      paramLabel = "FILE",
      description = "Segment words with this codes file.")
  private @Nullable Path codesFile;

  @Option(names = "--undo", description = "Join subwords into words.")
  private boolean undo;

  @Override
  protected void run(Context context) {
    if ((mergeCount == null ? 0 : 1) + (codesFile == null ? 0 : 1) + (undo ? 1 : 0) != 1
        || (mergeCount != null && mergeCount < 0)) {
      throw new UsageException("give one of --learn with a number of merges, --codes and --undo");
    }
    if (mergeCount != null) {
      BpeCodes learned =
          BpeCodes.learn(
              EncodedCorpus.of(
                  readAll(input), context.registry().get(Tokenizer.class, "none"), context),
              mergeCount);
      print(out -> learned.toLines().forEach(out::writeLine));
      return;
    }
    UnaryOperator<List<String>> transform = undo ? BpeCodes::join : readCodes()::apply;
    transformLines(context, line -> String.join(" ", transform.apply(WhiteSpace.split(line))));
  }

  private BpeCodes readCodes() {
    try (LineReader lines = openInput(codesFile)) {
      return BpeCodes.read(lines);
    }
  }
}
