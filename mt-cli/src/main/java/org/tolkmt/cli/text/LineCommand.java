package org.tolkmt.cli.text;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.Context;
import org.tolkmt.api.text.Corpus;
import org.tolkmt.api.text.TextStep;
import org.tolkmt.api.text.Tokenizer;
import org.tolkmt.cli.base.BaseCommand;
import org.tolkmt.core.Parallel;
import org.tolkmt.core.corpus.EncodedCorpus;
import org.tolkmt.core.corpus.WhiteSpace;
import org.tolkmt.core.io.LineBatches;
import org.tolkmt.core.io.LineReader;
import org.tolkmt.core.io.TemporaryDirectory;
import org.tolkmt.core.store.ResourceArena;
import org.tolkmt.pipeline.TranslationSystem;
import org.tolkmt.text.Truecaser;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/// The `tolk text` commands that transform each line independently.
abstract class LineCommand extends BaseCommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "FILE",
      description = "The text (default: standard input).")
  @Nullable Path input;

  @Option(
      names = "--lang",
      paramLabel = "LANG",
      description = "The language, for apostrophe and case rules.")
  private String language = "";

  final Locale getLocale() {
    return Tokenizer.locale(language);
  }

  /// Applies the thread-safe `transform` to each line. Flushes the output when the input blocks.
  final void transformLines(Context context, UnaryOperator<String> transform) {
    try (LineReader lines = openInput(input)) {
      print(out ->
          Parallel.stream(
              context.threads(),
              4,
              new LineBatches(lines),
              batch -> batch.lines().stream().map(transform).collect(Collectors.joining("\n")),
              transformed -> {
                out.writeLine(transformed);
                out.flush();
              }));
    }
  }

  @Command(
      name = "tokenize",
      description = "Tokenizes text, separating the tokens by spaces.",
      footer = "%nExample:%n  tolk text tokenize --lang fr text.fr")
  static final class Tokenize extends LineCommand {
    @Option(
        names = "--tokenizer",
        paramLabel = "NAME",
        description = "The tokenizer (default: standard).")
    private String tokenizer = "standard";

    @Option(
        names = "--model",
        paramLabel = "DIR",
        description = "Apply this model's source preprocessing, giving the decoder's input.")
    private @Nullable Path model;

    @Override
    protected void run(Context context) {
      if (model == null) {
        Tokenizer chosen = context.registry().get(Tokenizer.class, tokenizer);
        Locale locale = getLocale();
        transformLines(context, line -> String.join(" ", chosen.tokenizeToStrings(line, locale)));
        return;
      }
      try (TranslationSystem system = TranslationSystem.load(model, context)) {
        transformLines(context, line -> String.join(" ", system.browser().prepareSource(line)));
      }
    }
  }

  @Command(
      name = "detokenize",
      description = "Restores the spacing of tokenized text.",
      footer = "%nExample:%n  tolk text detokenize tokens.fr")
  static final class Detokenize extends LineCommand {
    @Option(
        names = "--tokenizer",
        paramLabel = "NAME",
        description = "The tokenizer (default: standard).")
    private String tokenizer = "standard";

    @Override
    protected void run(Context context) {
      Tokenizer chosen = context.registry().get(Tokenizer.class, tokenizer);
      transformLines(context, line -> chosen.detokenizeStrings(WhiteSpace.split(line)));
    }
  }

  @Command(
      name = "truecase",
      description = "Converts the first word of each tokenized line to its most frequent case.",
      footer = "%nExample:%n  tolk text truecase --train train.tok.de test.tok.de")
  static final class Truecase extends LineCommand {
    @Option(
        names = "--train",
        paramLabel = "FILE",
        description = "Tokenized training text (default: the input itself).")
    private @Nullable Path training;

    @Override
    protected void run(Context context) {
      List<String> lines = readAll(input);
      Corpus corpus =
          EncodedCorpus.of(
              training == null ? lines : readAll(training),
              context.registry().get(Tokenizer.class, "none"),
              context);
      TextStep step = context.registry().get(TextStep.class, "truecase");
      try (TemporaryDirectory temporary = TemporaryDirectory.create();
          Arena arena = new ResourceArena()) {
        step.train(corpus, getLocale(), temporary.getPath(), context);
        TextStep.Transform truecaser = step.load(temporary.getPath(), getLocale(), arena);
        print(out ->
            Parallel.map(
                    context.threads(),
                    lines.size(),
                    line ->
                        String.join(
                            " ", truecaser.applyToStrings(WhiteSpace.split(lines.get(line)))))
                .forEach(out::writeLine));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  @Command(
      name = "detruecase",
      description = "Capitalizes the first word of each tokenized line.",
      footer = "%nExample:%n  tolk text detruecase out.tok.de")
  static final class Detruecase extends LineCommand {
    @Override
    protected void run(Context context) {
      Locale locale = getLocale();
      transformLines(
          context, line -> String.join(" ", Truecaser.capitalize(WhiteSpace.split(line), locale)));
    }
  }
}
