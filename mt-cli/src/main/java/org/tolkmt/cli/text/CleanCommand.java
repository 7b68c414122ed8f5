package org.tolkmt.cli.text;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.tolkmt.api.Context;
import org.tolkmt.api.text.Cleaner;
import org.tolkmt.api.text.Tokenizer;
import org.tolkmt.cli.base.BaseCommand;
import org.tolkmt.core.corpus.EncodedCorpus;
import org.tolkmt.core.io.AtomicFile;
import org.tolkmt.pipeline.CleaningResult;
import org.tolkmt.pipeline.ParallelText;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "clean",
    description = "Filters a parallel corpus as training does, and logs the reasons.",
    footer = "%nExample:%n  tolk text clean raw.de raw.en clean.de clean.en")
final class CleanCommand extends BaseCommand {
  @Parameters(index = "0", paramLabel = "SRC", description = "The source text.")
  private Path source;

  @Parameters(index = "1", paramLabel = "TGT", description = "The target text.")
  private Path target;

  @Parameters(index = "2", paramLabel = "SRC_OUT", description = "The filtered source text.")
  private Path sourceOut;

  @Parameters(index = "3", paramLabel = "TGT_OUT", description = "The filtered target text.")
  private Path targetOut;

  @Option(
      names = "--cleaner",
      paramLabel = "NAME",
      description = "The cleaner, as in length:max-length=100.")
  private String cleanerSpec = "length";

  @Option(
      names = "--tokenizer",
      paramLabel = "NAME",
      description = "The tokenizer for sentence lengths (default: standard).")
  private String tokenizerSpec = "standard";

  @Override
  protected void run(Context context) {
    Cleaner cleaner = context.registry().get(Cleaner.class, cleanerSpec);
    Tokenizer tokenizer = context.registry().get(Tokenizer.class, tokenizerSpec);
    AtomicFile.requireSeparate(
        targetOut, List.of(resolveInputPath(source), resolveInputPath(target), sourceOut));
    ParallelText text = readParallelText(source, target);
    int[] kept =
        CleaningResult.of(
                cleaner,
                EncodedCorpus.of(text.source(), tokenizer, context),
                EncodedCorpus.of(text.target(), tokenizer, context),
                context.threads())
            .kept();
    write(
        sourceOut,
        List.of(resolveInputPath(source), resolveInputPath(target)),
        out -> Arrays.stream(kept).mapToObj(text.source()::get).forEach(out::writeLine));
    write(
        targetOut,
        List.of(resolveInputPath(source), resolveInputPath(target)),
        out -> Arrays.stream(kept).mapToObj(text.target()::get).forEach(out::writeLine));
  }
}
