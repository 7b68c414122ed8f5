package org.tolkmt.cli.align;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tolkmt.align.AlignedPair;
import org.tolkmt.align.AlignmentAccuracy;
import org.tolkmt.align.AlignmentGrid;
import org.tolkmt.align.BilingualDictionary;
import org.tolkmt.align.CorpusAligner;
import org.tolkmt.align.GizaReader;
import org.tolkmt.align.GoldAlignment;
import org.tolkmt.align.io.PairReader;
import org.tolkmt.align.io.SavedAligner;
import org.tolkmt.api.Component;
import org.tolkmt.api.Context;
import org.tolkmt.api.Registry;
import org.tolkmt.api.Spec;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.UsageException;
import org.tolkmt.api.align.Aligner;
import org.tolkmt.api.align.ModelAligner;
import org.tolkmt.api.align.Symmetrizer;
import org.tolkmt.api.text.Tokenizer;
import org.tolkmt.cli.base.BaseCommand;
import org.tolkmt.cli.base.Output;
import org.tolkmt.cli.base.SparkOption;
import org.tolkmt.core.corpus.ParallelValidator;
import org.tolkmt.core.io.AtomicFile;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "Word-aligns sentence pairs. Writes one line per pair in Pharaoh format, such as 0-0 1-2, source first.",
    footer = "%nExample:%n  tolk align corpus.de corpus.en --save de-en.aligner > links")
public final class AlignCommand extends BaseCommand {
  @Parameters(
      index = "0",
      arity = "0..1",
      paramLabel = "SRC",
      description = "The source text, or lines of 'source ||| target' (default: standard input).")
  private @Nullable Path source;

  @Parameters(index = "1", arity = "0..1", paramLabel = "TGT", description = "The target text.")
  private @Nullable Path target;

  @Option(names = "--aligner", paramLabel = "NAME", description = "The aligner (default: joint).")
  private @Nullable String alignerSpec;

  @Option(
      names = "--symmetrize",
      paramLabel = "NAME",
      description = "The symmetrization heuristic (default: depends on the aligner).")
  private @Nullable String symmetrizerSpec;

  @Option(
      names = "--tokenizer",
      paramLabel = "NAME",
      description = "The tokenizer (default: none, which splits at white space).")
  private @Nullable String tokenizerSpec;

  @Option(
      names = "--save",
      paramLabel = "FILE",
      description = "Save the trained aligner, with its tokenizer and symmetrizer.")
  private @Nullable Path saveFile;

  @Option(
      names = "--load",
      paramLabel = "FILE",
      description = "Stream the text through a saved aligner, without training.")
  private @Nullable Path loadFile;

  @Option(
      names = "--giza",
      description =
          "SRC and TGT are GIZA++'s A3.final files, one for each direction; TGT is optional.")
  private boolean giza;

  @Option(
      names = "--scores",
      description = "Append a tab and a score to each alignment; parallel pairs score higher.")
  private boolean scores;

  @Option(
      names = "--gold",
      paramLabel = "FILE",
      description =
          "Gold alignments of the last lines, 0-1 sure and 0?1 possible. Reports precision, recall and AER.")
  private @Nullable Path goldFile;

  @Option(
      names = "--dictionary",
      paramLabel = "FILE",
      description = "Write each aligned word pair, its probability and its count, tab-separated.")
  private @Nullable Path dictionaryFile;

  @Option(
      names = "--show",
      paramLabel = "LINE",
      description = "Draw only the alignment grid of this 1-based line.")
  private @Nullable Long shownLine;

  @Option(names = "--svg", description = "Draw the grid as SVG.")
  private boolean svg;

  @Mixin final SparkOption spark = new SparkOption();

  private final BilingualDictionary dictionary = new BilingualDictionary();
  private long pairCount;

  @Override
  protected void run(Context context) {
    Optional<SavedAligner> saved = Optional.ofNullable(loadFile).flatMap(SavedAligner::read);
    Aligner aligner =
        getComponent(
            Aligner.class, alignerSpec, saved.map(SavedAligner::aligner), "joint", context);
    String defaultSymmetrizer =
        saved
            .map(file -> file.symmetrizer().toString())
            .orElse(giza ? "grow-diag-final-and" : aligner.getDefaultSymmetrizer());
    Symmetrizer symmetrizer =
        context
            .registry()
            .get(
                Symmetrizer.class, Objects.requireNonNullElse(symmetrizerSpec, defaultSymmetrizer));
    Tokenizer tokenizer =
        getComponent(
            Tokenizer.class, tokenizerSpec, saved.map(SavedAligner::tokenizer), "none", context);
    requireConsistentOptions(aligner);
    aligner.checkClusterSupport(context);
    GoldAlignment goldAlignment =
        goldFile == null ? null : new GoldAlignment(goldFile.toString(), readAll(goldFile));
    print(out ->
        alignCorpus(
            new CorpusAligner(aligner, tokenizer, symmetrizer, context),
            saved,
            pair -> {
              if (goldAlignment != null) {
                goldAlignment.add(pair);
              }
              writePair(pair, out);
            }));
    if (shownLine != null && shownLine > pairCount) {
      throw new TolkException(
          "there is no line " + shownLine + " to show; the text has " + pairCount);
    }
    if (dictionaryFile != null) {
      write(
          dictionaryFile,
          List.of(),
          out ->
              dictionary
                  .streamEntries()
                  .forEach(entry ->
                      out.formatLine(
                          "%s\t%s\t%.4f\t%d",
                          entry.source(), entry.target(), entry.probability(), entry.count())));
    }
    if (goldAlignment != null) {
      AlignmentAccuracy accuracy = goldAlignment.computeAccuracy();
      getConsole()
          .err()
          .printf(
              Locale.ROOT,
              "precision %.2f  recall %.2f  AER %.2f%n",
              accuracy.getPrecision(),
              accuracy.getRecall(),
              accuracy.getErrorRate());
    }
  }

  /** The saved component, which an explicit option must match in its name and given settings. */
  private <T extends Component> T getComponent(
      Class<T> service,
      @Nullable String option,
      Optional<Spec> saved,
      String defaultSpec,
      Context context) {
    if (saved.isEmpty()) {
      return context.registry().get(service, Objects.requireNonNullElse(option, defaultSpec));
    }
    Spec expected = saved.get();
    if (option != null) {
      Spec actual = context.registry().get(service, option).spec();
      if (!actual.name().equals(expected.name())
          || Spec.parse(option).settings().keySet().stream()
              .anyMatch(key ->
                  !Objects.equals(actual.settings().get(key), expected.settings().get(key)))) {
        throw new UsageException(
            "--%s %s conflicts with %s, which was saved with %s; omit the option"
                .formatted(Registry.formatServiceName(service), option, loadFile, expected));
      }
    }
    return context.registry().get(service, expected);
  }

  private void requireConsistentOptions(Aligner aligner) {
    boolean needsModel = saveFile != null || loadFile != null || scores;
    if ((saveFile != null && loadFile != null) || (giza && needsModel)) {
      throw new UsageException(
          "--save, --load and --giza are mutually exclusive, and --giza does not support --scores");
    }
    if (giza && spark.master != null) {
      throw new UsageException("--giza only converts files, so it does not support --spark");
    }
    if (needsModel && !(aligner instanceof ModelAligner)) {
      throw new UsageException(
          aligner.name()
              + " has no stored model, so it does not support --save, --load or --scores");
    }
    if (Stream.of(saveFile, loadFile).anyMatch(file -> file != null && isStandardStream(file))) {
      throw new UsageException("--save and --load need a file, not a stream");
    }
    if (shownLine == null ? svg : shownLine < 1) {
      throw new UsageException("to draw a grid, give --show and a line number from 1");
    }
    List<Path> files =
        new ArrayList<>(
            Stream.of(source, target, goldFile, loadFile)
                .map(BaseCommand::resolveInputPath)
                .toList());
    for (Path output : Stream.of(saveFile, dictionaryFile).filter(Objects::nonNull).toList()) {
      AtomicFile.requireSeparate(output, files);
      files.add(output);
    }
  }

  private void alignCorpus(
      CorpusAligner corpusAligner, Optional<SavedAligner> saved, Consumer<AlignedPair> sink) {
    if (giza) {
      try (GizaReader forward = new GizaReader(openInput(source));
          GizaReader reverse = target == null ? null : new GizaReader(openInput(target))) {
        corpusAligner.convertGiza(forward, reverse, sink);
      }
      return;
    }
    try (PairReader pairs =
        new PairReader(openInput(source), target == null ? null : openInput(target))) {
      if (loadFile != null) {
        requireEqualLineCounts();
        if (saved.isPresent()) {
          corpusAligner.applyModel(saved.get(), pairs, sink);
        } else {
          corpusAligner.applyModel(
              ((ModelAligner) corpusAligner.aligner()).load(loadFile, Arena.ofAuto()), pairs, sink);
        }
      } else if (saveFile != null || scores) {
        corpusAligner.trainModel(pairs, saveFile, sink);
      } else {
        corpusAligner.align(pairs, sink);
      }
    } catch (IOException e) {
      throw TolkException.fromIoException(String.valueOf(loadFile), e);
    }
  }

  /// Compares the line counts first, because streaming detects a mismatch only at the end.
  private void requireEqualLineCounts() {
    long targetLines = countLines(target);
    long sourceLines = targetLines < 0 ? -1 : countLines(source);
    if (sourceLines >= 0) {
      ParallelValidator.requireEqualLineCounts(
          String.valueOf(source), sourceLines, String.valueOf(target), targetLines);
    }
  }

  private void writePair(AlignedPair pair, Output out) {
    pairCount++;
    if (dictionaryFile != null) {
      dictionary.add(pair.source(), pair.target(), pair.links());
    }
    if (shownLine == null) {
      out.writeLine(
          pair.toPharaoh() + (scores ? String.format(Locale.ROOT, "\t%.3f", pair.score()) : ""));
    } else if (shownLine == pairCount) {
      AlignmentGrid grid = new AlignmentGrid(pair.source(), pair.target(), pair.links());
      out.writeLine((svg ? grid.toSvg() : grid.toText()).stripTrailing());
    }
    if (loadFile != null) {
      out.flush();
    }
  }
}
