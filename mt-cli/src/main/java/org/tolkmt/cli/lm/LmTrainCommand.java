package org.tolkmt.cli.lm;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.Context;
import org.tolkmt.cli.base.BaseCommand;
import org.tolkmt.cli.base.SparkOption;
import org.tolkmt.core.corpus.WhiteSpace;
import org.tolkmt.core.io.LineReader;
import org.tolkmt.lm.NgramTrainer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "train",
    description = "Estimates a model from text with one sentence per line.",
    footer = "%nExample:%n  tolk lm train text.en --order 5 --prune 0,0,1 --output en.arpa")
final class LmTrainCommand extends BaseCommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "TEXT",
      description = "The text (default: standard input).")
  private @Nullable Path text;

  @Mixin private final LmOutput output = new LmOutput();

  @Option(
      names = "--order",
      paramLabel = "N",
      description = "The maximum n-gram order (default: 5).")
  private int order = 5;

  @Option(
      names = "--smoothing",
      paramLabel = "NAME",
      description = "The smoothing (default: kneser-ney).")
  private String smoothing = "kneser-ney";

  @Option(
      names = "--tokenizer",
      paramLabel = "NAME",
      description =
          "The tokenizer; chars gives a character model (default: none, which splits at white space).")
  private String tokenizer = "none";

  @Option(
      names = "--prune",
      split = ",",
      paramLabel = "COUNT",
      description =
          "Prune n-grams with at most this count, per order, as in 0,0,1. The last one repeats.")
  private List<Integer> thresholds = new ArrayList<>();

  @Option(
      names = "--vocabulary",
      paramLabel = "FILE",
      description = "The vocabulary, separated by white space. Other words map to <unk>.")
  private @Nullable Path vocabulary;

  @Option(
      names = "--vocabulary-size",
      paramLabel = "N",
      description = "Keep the N most frequent words. Other words map to <unk>.")
  private int vocabularySize = Integer.MAX_VALUE;

  @Mixin final SparkOption spark = new SparkOption();

  @Override
  protected void run(Context context) {
    NgramTrainer trainer =
        new NgramTrainer()
            .context(context)
            .order(order)
            .smoothing(smoothing)
            .tokenizer(tokenizer)
            .vocabularySize(vocabularySize);
    List<Path> inputs = new ArrayList<>(List.of(resolveInputPath(text)));
    if (!thresholds.isEmpty()) {
      trainer.prune(thresholds);
    }
    if (vocabulary != null) {
      ArpaDetector.rejectArpa(vocabulary, getEncoding());
      inputs.add(resolveInputPath(vocabulary));
      trainer.vocabulary(
          readAll(vocabulary).stream().flatMap(line -> WhiteSpace.split(line).stream()).toList());
    }
    ArpaDetector.rejectArpa(text, getEncoding());
    try (LineReader lines = openInput(text)) {
      output.write(this, inputs, (file, format) -> trainer.format(format).train(lines, file));
    }
  }
}
