package org.tolkmt.align;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tolkmt.align.io.PairReader;
import org.tolkmt.align.io.SavedAligner;
import org.tolkmt.api.Context;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.UsageException;
import org.tolkmt.api.align.Aligner;
import org.tolkmt.api.align.Alignments;
import org.tolkmt.api.align.Link;
import org.tolkmt.api.align.ModelAligner;
import org.tolkmt.api.align.Symmetrizer;
import org.tolkmt.api.text.Corpus;
import org.tolkmt.api.text.Tokenizer;
import org.tolkmt.api.work.Kernel;
import org.tolkmt.core.Workers;
import org.tolkmt.core.corpus.CheckedSymmetrizer;
import org.tolkmt.core.corpus.PackedAlignments;
import org.tolkmt.core.io.LineReader;

/// Tokenizes, aligns and symmetrizes a parallel corpus. Pairs are returned in corpus order.
///
/// ```java
/// List<AlignedPair> pairs = CorpusAligner.of(Plugins.defaultContext()).align(source, target);
/// ```
///
/// @param aligner aligns both directions
/// @param tokenizer splits both sides
/// @param symmetrizer combines the two directions
/// @param context the threads or the cluster to use
public record CorpusAligner(
    Aligner aligner, Tokenizer tokenizer, Symmetrizer symmetrizer, Context context) {
  private static final int BATCH_SIZE = 2048;

  /// Uses [JointAligner] on text that is tokenized at white space.
  public static CorpusAligner of(Context context) {
    return of(new JointAligner(), context);
  }

  /// Uses `aligner` and its default symmetrizer on text that is tokenized at white space.
  public static CorpusAligner of(Aligner aligner, Context context) {
    return new CorpusAligner(
        aligner,
        context.registry().get(Tokenizer.class, "none"),
        context.registry().get(Symmetrizer.class, aligner.getDefaultSymmetrizer()),
        context);
  }

  /// Uses the components that `saved` records.
  public static CorpusAligner of(SavedAligner saved, Context context) {
    return new CorpusAligner(
        context.registry().get(Aligner.class, saved.aligner()),
        context.registry().get(Tokenizer.class, saved.tokenizer()),
        context.registry().get(Symmetrizer.class, saved.symmetrizer()),
        context);
  }

  /// Trains on two UTF-8 files with one sentence per line, and returns all their pairs.
  public List<AlignedPair> align(Path sourceFile, Path targetFile) {
    List<AlignedPair> aligned = new ArrayList<>();
    try (LineReader source = LineReader.open(sourceFile, UTF_8);
        LineReader target = LineReader.open(targetFile, UTF_8)) {
      align(new PairReader(source, target), aligned::add);
    }
    return aligned;
  }

  /// Trains on `pairs`, and passes each to `sink` without a score.
  public void align(PairReader pairs, Consumer<AlignedPair> sink) {
    aligner.checkClusterSupport(context);
    PairReader.Sides sides = pairs.encode(tokenizer, context);
    Corpus source = sides.source();
    Corpus target = sides.target();
    Alignments alignments =
        PackedAlignments.of(
            source.size(),
            context,
            new CheckedSymmetrizer(aligner.name(), symmetrizer)
                .symmetrize(aligner.align(source, target, context), source, target));
    for (int pair = 0; pair < source.size(); pair++) {
      sink.accept(
          new AlignedPair(source.words(pair), target.words(pair), alignments.links(pair), 0));
    }
  }

  /// Trains a model on `pairs`, and passes each to `sink` with its score. Needs a [ModelAligner].
  ///
  /// @param saveFile where to write the model as a [SavedAligner], or null to discard it
  public void trainModel(PairReader pairs, @Nullable Path saveFile, Consumer<AlignedPair> sink) {
    ModelAligner trainer = requireModelAligner();
    trainer.checkClusterSupport(context);
    PairReader.Sides sides = pairs.encode(tokenizer, context);
    Corpus source = sides.source();
    Corpus target = sides.target();
    ModelAligner.Model model = trainer.train(source, target, context);
    if (saveFile != null) {
      SavedAligner.write(saveFile, aligner.spec(), tokenizer.spec(), symmetrizer.spec(), model);
    }
    PairAligner pairAligner = new PairAligner(model, symmetrizer, tokenizer);
    streamPairs(
        IntStream.range(0, source.size()).iterator(),
        pair -> pairAligner.align(pair + 1L, source.words(pair), target.words(pair)),
        sink);
  }

  /// Streams `pairs` through the model of `saved`, without training.
  public void applyModel(SavedAligner saved, PairReader pairs, Consumer<AlignedPair> sink)
      throws IOException {
    saved.withModel(requireModelAligner(), model -> applyModel(model, pairs, sink));
  }

  /// Streams `pairs` through `model`, in constant memory.
  public void applyModel(ModelAligner.Model model, PairReader pairs, Consumer<AlignedPair> sink) {
    streamPairs(pairs, new PairAligner(model, symmetrizer, tokenizer)::align, sink);
  }

  private ModelAligner requireModelAligner() {
    if (aligner instanceof ModelAligner modelAligner) {
      return modelAligner;
    }
    throw new UsageException("the aligner '" + aligner.name() + "' has no model to save or load");
  }

  private <T> void streamPairs(
      Iterator<T> pairs, Kernel<T, AlignedPair> kernel, Consumer<AlignedPair> sink) {
    Workers.stream("Aligning words", pairs, BATCH_SIZE, kernel, sink, context);
  }

  /// The state that is serialized to cluster workers.
  private record PairAligner(ModelAligner.Model model, Symmetrizer symmetrizer, Tokenizer tokenizer)
      implements Serializable {
    AlignedPair align(PairReader.Pair pair) {
      return align(
          pair.lineNumber(),
          tokenizer.tokenizeToStrings(pair.source(), Locale.ROOT),
          tokenizer.tokenizeToStrings(pair.target(), Locale.ROOT));
    }

    AlignedPair align(long lineNumber, List<String> source, List<String> target) {
      try {
        ModelAligner.Result result = model.align(source, target);
        return new AlignedPair(
            List.copyOf(source),
            List.copyOf(target),
            new CheckedSymmetrizer(model.getClass().getName(), symmetrizer)
                .symmetrize(result.forward(), result.reverse(), source.size(), target.size()),
            result.score());
      } catch (TolkException e) {
        throw e.atLine(lineNumber);
      }
    }
  }

  /// Passes the GIZA++ alignments of `forward` to `sink`, symmetrized with those of `reverse`
  /// unless that is null. Uses neither the aligner nor the tokenizer.
  public void convertGiza(
      GizaReader forward, @Nullable GizaReader reverse, Consumer<AlignedPair> sink) {
    for (long pair = 1; forward.hasNext() || (reverse != null && reverse.hasNext()); pair++) {
      if (reverse != null && forward.hasNext() != reverse.hasNext()) {
        throw new TolkException("only one of the two GIZA files has a pair " + pair);
      }
      GizaReader.Entry entry = forward.next();
      int[] links = reverse == null ? entry.links() : symmetrize(entry, reverse.next(), pair);
      sink.accept(new AlignedPair(entry.source(), entry.target(), links, 0));
    }
  }

  private int[] symmetrize(GizaReader.Entry forward, GizaReader.Entry reverse, long pairNumber) {
    int sourceLength = forward.source().size();
    int targetLength = forward.target().size();
    if (reverse.source().size() != targetLength || reverse.target().size() != sourceLength) {
      throw new TolkException(
          "the two GIZA files differ in pair "
              + pairNumber
              + "; they must be the two directions of one corpus");
    }
    int[] transposed =
        Arrays.stream(reverse.links())
            .map(link -> Link.of(/* source= */ Link.target(link), /* target= */ Link.source(link)))
            .sorted()
            .toArray();
    try {
      return new CheckedSymmetrizer("GIZA", symmetrizer)
          .symmetrize(forward.links(), transposed, sourceLength, targetLength);
    } catch (TolkException e) {
      throw new TolkException("sentence pair " + pairNumber + ": " + e.getMessage(), e);
    }
  }
}
