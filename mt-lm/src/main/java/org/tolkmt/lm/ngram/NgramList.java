package org.tolkmt.lm.ngram;

import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.tolkmt.api.Context;
import org.tolkmt.api.Progress;
import org.tolkmt.api.TolkException;
import org.tolkmt.core.ObjectPool;
import org.tolkmt.core.Parallel;
import org.tolkmt.core.io.LineFormatException;
import org.tolkmt.core.store.BufferedShuffleWriter;
import org.tolkmt.core.store.ByteReader;
import org.tolkmt.core.store.ByteWriter;
import org.tolkmt.core.store.SpillFile;
import org.tolkmt.core.store.SpillShuffleWriter;
import org.tolkmt.lm.ngram.Block.Column;

/// Collects unsorted n-grams from concurrent threads, and sorts them into [Ngrams].
public final class NgramList {
  /// The placeholder value of an n-gram that is present only as a prefix or suffix of a longer one.
  public static final float BLANK = Float.NaN;

  /// The estimated fraction of n-grams per special token, whose unigram probability is a poor
  /// predictor of it.
  private static final double SPECIAL_TOKEN_FRACTION = 0.05;

  private final String name;
  private final ModelVocabulary vocabulary;
  private final int order;
  private final float[] log10Unigrams;
  private final SpillFile spill;
  private final WordRanges ranges;
  private final SpillShuffleWriter windows;
  private final ObjectPool<BufferedShuffleWriter> writers;

  /// Creates an empty list.
  ///
  /// @param name the model's name in error messages
  /// @param expectedSize the approximate number of n-grams
  public NgramList(
      String name,
      ModelVocabulary vocabulary,
      int order,
      float[] log10Unigrams,
      long expectedSize,
      SpillFile spill) {
    this.name = name;
    this.vocabulary = vocabulary;
    this.order = order;
    this.log10Unigrams = log10Unigrams;
    this.spill = spill;
    ranges =
        new WordRanges(
            IntStream.range(0, vocabulary.size())
                .mapToDouble(id ->
                    2.0
                        * expectedSize
                        * (id < WordIds.FIRST_WORD
                            ? SPECIAL_TOKEN_FRACTION
                            : Log10.toProbability(log10Unigrams[id])))
                .toArray());
    SpillShuffleWriter partitions = new SpillShuffleWriter(spill, ranges.size());
    windows = partitions;
    writers = new ObjectPool<>(() -> new BufferedShuffleWriter(partitions));
  }

  /// Adds the n-grams that `source` emits. For unigrams, only the back-off weight is used.
  public void add(Consumer<NgramVisitor> source) {
    ByteWriter window = new ByteWriter();
    writers.withInstance(writer -> {
      source.accept((words, n, probability, backoff) -> {
        if (n > 1) {
          Windows.put(words[n - 1], window.clear());
          writeWindow(window, words, 0, n - 1, probability, writer);
        }
        // Also add the n-gram as a context; at the highest order, add its suffix instead.
        if (order > 1) {
          writeWindow(
              window.clear().putVarLong(Windows.NONE),
              words,
              n < order ? 0 : 1,
              n,
              n < order ? backoff : BLANK,
              writer);
        }
      });
      return writer;
    });
  }

  /// Appends the context `words[from, to)` to `window` in reverse, and writes it to its partition.
  private void writeWindow(
      ByteWriter window, int[] words, int from, int to, float value, BufferedShuffleWriter writer) {
    for (int i = to - 1; i >= from; i--) {
      Windows.put(words[i], window);
    }
    writer
        .getBuffer(ranges.getRange(words[to - 1]))
        .putFloat(value)
        .putVarLong(window.size())
        .putAll(window);
  }

  /// Sorts the n-grams. [#BLANK] probabilities are computed by back-off.
  public Ngrams sort(Context context) {
    List<Block> blocks = sortBlocks(context);
    // Pruning can remove an n-gram's prefix, which leaves a context that is not an n-gram.
    while (hasMissingPrefixes(blocks)) {
      for (Block block : blocks) {
        add(visitor ->
            IntStream.rangeClosed(3, order)
                .forEach(n ->
                    block.forEachContext(
                        n, (words, c) -> visitor.visit(words, n - 1, BLANK, BLANK))));
      }
      blocks = sortBlocks(context);
    }
    return new Ngrams(vocabulary, order, log10Unigrams, blocks, spill, context.threads());
  }

  private boolean hasMissingPrefixes(List<Block> blocks) {
    return IntStream.range(2, order)
        .anyMatch(n ->
            blocks.stream()
                    .mapToLong(block -> block.contextCount(n + 1) - block.ngramCount(n))
                    .sum()
                != 0);
  }

  private List<Block> sortBlocks(Context context) {
    writers.drain().forEach(BufferedShuffleWriter::flush);
    try (Progress.Task task = context.progress().start("Sorting n-grams", ranges.size())) {
      return Parallel.map(
          context.threads(),
          order == 1 ? 0 : ranges.size(),
          range -> {
            Block block = sortBlock(readPartition(range), range);
            task.advance(1);
            return block;
          });
    }
  }

  private Windows readPartition(int range) {
    Windows rows = new Windows(order, ranges, range, Float.floatToRawIntBits(BLANK));
    windows
        .getPartition(range)
        .forEachChunk(bytes -> {
          for (ByteReader reader = new ByteReader(bytes); reader.hasRemaining(); ) {
            int value = reader.getInt();
            rows.add(reader.getSlice(reader.getVarInt()), value);
          }
        });
    return rows;
  }

  private Block sortBlock(Windows rows, int range) {
    Block block = new Block(spill, ranges.getFirstWord(range), order);
    BlockSorter sorter = new BlockSorter(rows, block);
    float[] lowerOrder = log10Unigrams;
    for (int n = 2; n <= order; n++) {
      int[] suffixes = sorter.addLevel();
      float[] probabilities = new float[block.ngramCount(n)];
      float[] backoffs = new float[block.contextCount(n)];
      collectValues(rows, sorter, n, probabilities, backoffs);
      int[] first = block.getInts(n, Column.FIRST_NGRAM);
      for (int context = 0; context < backoffs.length; context++) {
        for (int ngram = first[context]; ngram < first[context + 1]; ngram++) {
          if (Float.isNaN(probabilities[ngram])) {
            probabilities[ngram] = backoffs[context] + lowerOrder[suffixes[ngram]];
          }
        }
      }
      block.put(n, Column.LOG10_BACKOFF, backoffs);
      block.put(n, Column.LOG10_PROBABILITY, probabilities);
      lowerOrder = probabilities;
    }
    return block;
  }

  private void collectValues(
      Windows rows, BlockSorter sorter, int n, float[] probabilities, float[] backoffs) {
    Arrays.fill(probabilities, BLANK);
    sorter.forEachWindow((window, context, ngram) -> {
      float value = Float.intBitsToFloat(rows.value(window));
      if (Float.isNaN(value) || !rows.endsAt(window, n)) {
        return;
      }
      if (ngram < 0) {
        backoffs[context] = value;
      } else if (Float.isNaN(probabilities[ngram])) {
        probabilities[ngram] = value;
      } else {
        String words =
            IntStream.range(0, n)
                .mapToObj(
                    i -> ArpaWords.format(rows.cell(window, n - 1 - i) - 1, vocabulary.words()))
                .collect(Collectors.joining(" "));
        throw new TolkException(
            name + ": the " + n + "-gram " + LineFormatException.quote(words) + " is listed twice");
      }
    });
  }
}
