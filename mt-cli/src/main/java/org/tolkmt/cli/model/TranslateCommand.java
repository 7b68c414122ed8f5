package org.tolkmt.cli.model;

import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.Context;
import org.tolkmt.api.Progress;
import org.tolkmt.api.UsageException;
import org.tolkmt.cli.base.BaseCommand;
import org.tolkmt.cli.base.SparkOption;
import org.tolkmt.core.io.AtomicFile;
import org.tolkmt.core.io.LineReader;
import org.tolkmt.pipeline.BulkTranslator;
import org.tolkmt.pipeline.TranslationSystem;
import org.tolkmt.pipeline.format.ExplanationWriter;
import org.tolkmt.pipeline.format.TranslationFormat;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Translates raw text line for line, or a document.",
    footer = "%nExample:%n  echo 'Was für ein Haus!' | tolk translate --model model")
public final class TranslateCommand extends BaseCommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "FILE",
      description =
          "The text (default: standard input), or a DOCX, HTML, Markdown, XLIFF or PO document.")
  private @Nullable Path input;

  @Option(
      names = "--model",
      required = true,
      paramLabel = "DIR",
      description = "The model directory.")
  private Path model;

  @Option(
      names = "--output",
      paramLabel = "FILE",
      description = "The output file (default: standard output).")
  private @Nullable Path output;

  @Option(
      names = "--n-best",
      paramLabel = "N",
      description = "List the N best translations with their features, in Moses' format.")
  private @Nullable Integer nBest;

  @Option(names = "--json", description = "Write a JSON object for each line.")
  private boolean json;

  @Option(
      names = "--explain",
      description =
          "Show the derivation, each feature's contribution, and the next best translations.")
  private boolean explain;

  @Mixin private final SearchOptions options = new SearchOptions();

  @Mixin final SparkOption spark = new SparkOption();

  @Override
  protected void run(Context context) {
    if (nBest != null && nBest < 1) {
      throw new UsageException("--n-best must be at least 1");
    }
    if (explain && json) {
      throw new UsageException("choose either --explain or --json");
    }
    SearchOptions searchOptions = options;
    searchOptions.findRescorerFiles(context.registry());
    String encoding = getEncoding().name();
    try (BulkTranslator bulk =
        new BulkTranslator(
            model, loaded -> searchOptions.configure(loaded, Charset.forName(encoding)), context)) {
      TranslationSystem system = bulk.getSystem();
      if (input != null && system.findDocumentFormat(input).isPresent()) {
        translateDocument(system, input);
      } else {
        translateLines(bulk, context);
      }
    }
  }

  private List<Path> listInputs() {
    return Stream.of(model, resolveInputPath(input), options.glossary)
        .filter(Objects::nonNull)
        .toList();
  }

  private void translateDocument(TranslationSystem system, Path document) {
    if (nBest != null || json || explain || spark.master != null) {
      throw new UsageException(
          "--n-best, --json, --explain and --spark are for plain text, not for documents");
    }
    Path file = output == null || isStandardStream(output) ? Path.of("/dev/stdout") : output;
    AtomicFile.requireSeparate(file, listInputs());
    system.translate(document, file, getEncoding());
  }

  private void translateLines(BulkTranslator bulk, Context context) {
    try (LineReader lines = openInput(input)) {
      int translationCount = nBest != null ? nBest : explain ? ExplanationWriter.TRANSLATIONS : 1;
      // Progress is shown only for output to a file, because it would interleave with a terminal's
      // or a pipe's output. A cluster reports its own.
      boolean showProgress =
          !isQuiet()
              && context.cluster().isEmpty()
              && (!isStandardStream(output) || Files.isRegularFile(Path.of("/dev/stdout")));
      Progress progress = showProgress ? context.progress() : Progress.NONE;
      long steps = showProgress ? countLines(input) : -1;
      write(
          output,
          listInputs(),
          out -> {
            try (Progress.Task task = progress.start("Translating", steps)) {
              bulk.translate(
                  lines,
                  translationCount,
                  selectFormat(explain, nBest != null, json),
                  text -> {
                    out.writeText(text);
                    out.flush();
                    task.advance(1);
                  });
            }
          });
    }
  }

  private static BulkTranslator.Format<String> selectFormat(
      boolean explain, boolean nBest, boolean json) {
    return (system, line, translations) ->
        explain
            ? new ExplanationWriter(system.browser()).format(translations)
            : new TranslationFormat(system, line - 1, nBest, json).format(translations);
  }
}
