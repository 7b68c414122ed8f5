package org.tolkmt.cli.align;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.Context;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.UsageException;
import org.tolkmt.api.align.AlignedCorpus;
import org.tolkmt.api.phrase.PhraseExtractor;
import org.tolkmt.api.phrase.PhraseScorer;
import org.tolkmt.api.text.Corpus;
import org.tolkmt.api.text.Tokenizer;
import org.tolkmt.cli.base.BaseCommand;
import org.tolkmt.cli.base.SparkOption;
import org.tolkmt.core.corpus.EncodedCorpus;
import org.tolkmt.core.corpus.PackedAlignments;
import org.tolkmt.core.corpus.Pharaoh;
import org.tolkmt.core.corpus.WhiteSpace;
import org.tolkmt.core.io.AtomicFile;
import org.tolkmt.core.io.LineFormatException;
import org.tolkmt.phrase.MosesTables;
import org.tolkmt.pipeline.ParallelText;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Extracts Moses-format tables from a tokenized, word-aligned corpus.",
    footer =
        "%nExample:%n  tolk phrases corpus.de corpus.en links --table phrase-table.gz --reordering reordering-table.gz")
public final class PhrasesCommand extends BaseCommand {
  @Parameters(index = "0", paramLabel = "SRC", description = "The source text.")
  private Path source;

  @Parameters(index = "1", paramLabel = "TGT", description = "The target text.")
  private Path target;

  @Parameters(
      index = "2",
      paramLabel = "LINKS",
      description = "The word alignments in Pharaoh format, such as 0-0 1-2, source first.")
  private Path alignmentFile;

  @Option(
      names = "--table",
      required = true,
      paramLabel = "FILE",
      description = "The output phrase table.")
  private Path table;

  @Option(
      names = "--reordering",
      paramLabel = "FILE",
      description = "The output msd-bidirectional-fe reordering table.")
  private @Nullable Path reordering;

  @Option(
      names = "--scorer",
      paramLabel = "NAME",
      description = "The phrase probability estimator (default: good-turing).")
  private String scorerSpec = "good-turing";

  @Option(
      names = "--extractor",
      paramLabel = "NAME",
      description = "The phrase extractor, as in consistent:max-length=5.")
  private String extractorSpec = "consistent";

  @Option(
      names = "--tokenizer",
      paramLabel = "NAME",
      description = "The tokenizer that the alignment indices refer to (default: none).")
  private String tokenizerSpec = "none";

  @Mixin final SparkOption spark = new SparkOption();

  @Override
  protected void run(Context context) {
    PhraseExtractor extractor = context.registry().get(PhraseExtractor.class, extractorSpec);
    PhraseScorer scorer = context.registry().get(PhraseScorer.class, scorerSpec);
    if (isStandardStream(table) || (reordering != null && isStandardStream(reordering))) {
      throw new UsageException("a table needs a file name; for standard output, give /dev/stdout");
    }
    AtomicFile.requireSeparate(
        table,
        List.of(
            resolveInputPath(source), resolveInputPath(target), resolveInputPath(alignmentFile)));
    if (reordering != null) {
      AtomicFile.requireSeparate(
          reordering,
          List.of(
              resolveInputPath(source),
              resolveInputPath(target),
              resolveInputPath(alignmentFile),
              table));
    }
    MosesTables.write(readAlignedCorpus(context), extractor, scorer, table, reordering, context);
  }

  private AlignedCorpus readAlignedCorpus(Context context) {
    Tokenizer tokenizer = context.registry().get(Tokenizer.class, tokenizerSpec);
    ParallelText text = readParallelText(source, target);
    List<String> lines = readAll(alignmentFile);
    if (lines.size() < text.size() || !lines.stream().skip(text.size()).allMatch(String::isBlank)) {
      throw new TolkException(
          alignmentFile
              + " has "
              + lines.size()
              + " lines but "
              + source
              + " has "
              + text.size()
              + "; expected one alignment line per pair");
    }
    Corpus sourceCorpus = EncodedCorpus.of(text.source(), tokenizer, context);
    Corpus targetCorpus = EncodedCorpus.of(text.target(), tokenizer, context);
    return new AlignedCorpus(
        sourceCorpus,
        targetCorpus,
        PackedAlignments.of(
            text.size(),
            context,
            pair -> {
              try {
                return Pharaoh.parse(
                    WhiteSpace.split(lines.get(pair)),
                    sourceCorpus.length(pair),
                    targetCorpus.length(pair));
              } catch (LineFormatException e) {
                throw e.withLocation(alignmentFile, pair + 1L);
              }
            }));
  }
}
