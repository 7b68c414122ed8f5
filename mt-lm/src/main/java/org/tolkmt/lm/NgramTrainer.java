package org.tolkmt.lm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.Context;
import org.tolkmt.api.Spec;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.UsageException;
import org.tolkmt.api.lm.Smoothing;
import org.tolkmt.api.text.Corpus;
import org.tolkmt.api.text.Tokenizer;
import org.tolkmt.api.text.Vocabulary;
import org.tolkmt.api.work.Parts;
import org.tolkmt.core.Plugins;
import org.tolkmt.core.ProcessLocal;
import org.tolkmt.core.corpus.HeapVocabulary;
import org.tolkmt.core.io.LineReader;
import org.tolkmt.core.store.SpillFile;
import org.tolkmt.lm.estimation.NgramCounter;
import org.tolkmt.lm.estimation.NgramEstimator;
import org.tolkmt.lm.estimation.NgramStatistics;
import org.tolkmt.lm.estimation.Pruning;
import org.tolkmt.lm.estimation.ShardedCorpus;
import org.tolkmt.lm.ngram.Backoffs;
import org.tolkmt.lm.ngram.Block;
import org.tolkmt.lm.ngram.ModelVocabulary;
import org.tolkmt.lm.ngram.Ngrams;
import org.tolkmt.lm.ngram.WordIds;

/// Configures and estimates a back-off n-gram model, like KenLM's `lmplz`. The n-grams spill to a
/// directory next to the output, so the heap holds only the vocabulary and a few [Block]s. Not
/// thread-safe.
///
/// ```java
/// new NgramTrainer().order(3).train(Path.of("text.en"), Path.of("en.arpa"));
/// ```
public final class NgramTrainer {
  public static final int MAX_ORDER = Ngrams.MAX_ORDER;

  private Context context = Plugins.defaultContext();
  private int order = 5;
  private String smoothing = "kneser-ney";
  private String tokenizer = ModelVocabulary.WHITE_SPACE;
  private Pruning pruning = new Pruning(List.of(0));
  private int maxWords = Integer.MAX_VALUE;
  private @Nullable Set<String> allowedWords;
  private @Nullable ModelFormat format;

  /// Sets the thread count, the plugins and the progress listener.
  public NgramTrainer context(Context context) {
    this.context = context;
    return this;
  }

  /// Sets the length of the longest n-grams. The default is 5.
  public NgramTrainer order(int order) {
    if (order < 1 || order > MAX_ORDER) {
      throw new UsageException("the order must be from 1 to " + MAX_ORDER + ", not " + order);
    }
    this.order = order;
    return this;
  }

  /// Sets the [Smoothing] spec. The default is `kneser-ney`.
  public NgramTrainer smoothing(String spec) {
    smoothing = spec;
    return this;
  }

  /// Sets the [Tokenizer] spec, which is stored in the model. The default is `none`.
  public NgramTrainer tokenizer(String spec) {
    tokenizer = Spec.parse(spec).toString();
    return this;
  }

  /// Sets the count pruning thresholds, one per order from 1. N-grams with a count at or below the
  /// threshold are pruned. The last threshold applies to all higher orders. Pruned words map to the
  /// unknown word.
  public NgramTrainer prune(List<Integer> thresholds) {
    pruning = new Pruning(List.copyOf(thresholds));
    return this;
  }

  /// Limits the vocabulary to the `size` most frequent words. Others map to the unknown word.
  public NgramTrainer vocabularySize(int size) {
    if (size < 1) {
      throw new UsageException("the size of the vocabulary must be at least 1, not " + size);
    }
    maxWords = size;
    return this;
  }

  /// Sets the vocabulary to `words`, including unseen ones. Others map to the unknown word.
  public NgramTrainer vocabulary(Collection<String> words) {
    allowedWords = Set.copyOf(words);
    return this;
  }

  /// Sets the output format. By default it is inferred from the file extension.
  public NgramTrainer format(ModelFormat format) {
    this.format = format;
    return this;
  }

  /// Estimates `model` from `text`, a UTF-8 file with one sentence per line. Skips blank lines.
  public void train(Path text, Path model) {
    try (LineReader lines = LineReader.open(text, UTF_8)) {
      train(lines, model);
    }
  }

  /// Estimates `model` from the remaining `lines`.
  public void train(LineReader lines, Path model) {
    Tokenizer lineTokenizer = context.registry().get(Tokenizer.class, tokenizer);
    train(spill -> ShardedCorpus.read(lines, lineTokenizer, spill, context), model);
  }

  /// Estimates `model` from the tokenized `corpus`.
  public void train(Corpus corpus, Path model) {
    train(spill -> ShardedCorpus.of(corpus), model);
  }

  private void train(Function<SpillFile, ShardedCorpus> text, Path model) {
    Smoothing method = context.registry().get(Smoothing.class, smoothing);
    Objects.requireNonNullElse(format, ModelFormat.fromFileName(model))
        .write(
            model, context, spill -> estimate(limitVocabulary(text.apply(spill)), method, spill));
  }

  private ShardedCorpus limitVocabulary(ShardedCorpus text) {
    if (text.counts()[WordIds.END] == 0) {
      throw new TolkException("there is no text to estimate a language model from");
    }
    if (allowedWords == null && maxWords == Integer.MAX_VALUE && pruning.getThreshold(1) == 0) {
      return text;
    }
    Set<String> allowed = allowedWords;
    ToIntFunction<String> count =
        word ->
            text.vocabulary().id(word) == Vocabulary.UNKNOWN
                ? 0
                : text.counts()[WordIds.of(text.vocabulary().id(word))];
    Stream<String> candidates =
        allowed == null
            ? IntStream.range(0, text.vocabulary().size()).mapToObj(text.vocabulary()::word)
            : allowed.stream();
    return text.withVocabulary(
        new HeapVocabulary(
            candidates
                .filter(word ->
                    pruning.getThreshold(1) == 0
                        || count.applyAsInt(word) > pruning.getThreshold(1))
                .sorted(
                    Comparator.comparingInt(count)
                        .reversed()
                        .thenComparing(Comparator.naturalOrder()))
                .limit(maxWords)
                .toList()));
  }

  private Ngrams estimate(ShardedCorpus text, Smoothing method, SpillFile spill) {
    // Local copies, so that the serializable kernels do not capture the trainer.
    int order = this.order;
    Pruning pruning = this.pruning;
    boolean isPruned = pruning.appliesTo(order);
    boolean continuations = method.usesContinuationCounts() && order > 1;
    try (Parts<Block> countedBlocks =
        new NgramCounter(text, order, continuations, isPruned, spill)
            .count(text, spill.getDirectory(), context)) {
      NgramStatistics statistics = NgramStatistics.of(countedBlocks, text.counts().length, order);
      int[] wordCounts = continuations ? statistics.continuationCounts() : text.counts();
      ProcessLocal<NgramEstimator> estimator =
          new ProcessLocal<>(() -> new NgramEstimator(wordCounts, statistics, order, method));
      float[] unigrams = estimator.get().log10Unigrams();
      List<Block> blocks = new ArrayList<>();
      countedBlocks.collect(
          "Estimating the language model",
          block -> {
            estimator.get().estimate(block);
            if (isPruned) {
              pruning.apply(block, order);
            }
            if (isPruned && method.isNormalized()) {
              Backoffs.normalize(block, order, unigrams);
            }
            return block;
          },
          block -> blocks.add(block.spillTo(spill)));
      return new Ngrams(
          new ModelVocabulary(text.vocabulary(), tokenizer),
          order,
          unigrams,
          blocks,
          spill,
          context.threads());
    }
  }
}
