package org.tolkmt.lm.estimation;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;
import org.tolkmt.api.Context;
import org.tolkmt.api.Progress;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.text.Corpus;
import org.tolkmt.api.text.Tokenizer;
import org.tolkmt.api.text.Vocabulary;
import org.tolkmt.core.ObjectPool;
import org.tolkmt.core.Parallel;
import org.tolkmt.core.Shards;
import org.tolkmt.core.corpus.VocabularyBuilder;
import org.tolkmt.core.io.LineBatches;
import org.tolkmt.core.io.LineReader;
import org.tolkmt.core.store.SpillFile;
import org.tolkmt.lm.ngram.WordIdEncoder;
import org.tolkmt.lm.ngram.WordIds;

/// A training corpus, in shards that are loaded on demand.
///
/// @param vocabulary the words
/// @param counts by word id (see [WordIds]), the token count, including ends of sentences
/// @param shards suppliers of sentences as word ids, with [WordIds#END] after each
@SuppressWarnings("ArrayRecordComponent")
public record ShardedCorpus(Vocabulary vocabulary, int[] counts, List<Supplier<int[]>> shards) {
  /** Counts are {@code int}s. */
  private static final long MAX_TOKENS = 2_000_000_000;

  private static final int SENTENCES_PER_SHARD = 2048;

  public static ShardedCorpus of(Corpus corpus) {
    Shards ranges = new Shards(corpus.size(), SENTENCES_PER_SHARD);
    List<Supplier<int[]>> shards = new ArrayList<>();
    int[] counts = new int[WordIds.FIRST_WORD + corpus.vocabulary().size()];
    for (int shard = 0; shard < ranges.getCount(); shard++) {
      int from = ranges.getStart(shard);
      int to = ranges.getEnd(shard);
      shards.add(() -> encodeSentences(corpus, from, to));
      for (int id : encodeSentences(corpus, from, to)) {
        counts[id]++;
      }
    }
    return new ShardedCorpus(corpus.vocabulary(), counts, shards);
  }

  private static int[] encodeSentences(Corpus corpus, int from, int to) {
    IntArrayList ids = new IntArrayList();
    for (int sentence = from; sentence < to; sentence++) {
      for (int word : corpus.sentence(sentence)) {
        ids.add(WordIds.of(word));
      }
      if (corpus.length(sentence) > 0) {
        ids.add(WordIds.END);
      }
    }
    return ids.toIntArray();
  }

  /// Reads all `lines`. Word ids are assigned by descending frequency, then in string order.
  public static ShardedCorpus read(
      LineReader lines, Tokenizer tokenizer, SpillFile spill, Context context) {
    ObjectPool<ShardEncoder> encoders = new ObjectPool<>(() -> new ShardEncoder(tokenizer, spill));
    AtomicLong tokens = new AtomicLong();
    try (Progress.Task task = context.progress().start("Reading " + lines.getName(), -1)) {
      Parallel.stream(
          context.threads(),
          4,
          new LineBatches(lines),
          batch -> {
            task.advance(batch.lines().size());
            return encoders.withInstance(encoder -> encoder.add(batch.lines()));
          },
          size -> {
            if (tokens.addAndGet(size) > MAX_TOKENS) {
              throw new TolkException(
                  lines.getName()
                      + ": exceeds the limit of 2,000 million tokens; split it and interpolate the models");
            }
          });
    }
    ShardedCorpus text = merge(encoders.drain());
    long blankLineCount = lines.getLineNumber() - text.counts[WordIds.END];
    if (blankLineCount > 0) {
      LoggerFactory.getLogger(ShardedCorpus.class)
          .info("Skipped {} blank lines of {}", blankLineCount, lines.getLineNumber());
    }
    return text;
  }

  private static ShardedCorpus merge(List<ShardEncoder> encoders) {
    VocabularyBuilder builder = new VocabularyBuilder();
    encoders.forEach(encoder -> encoder.addCountsTo(builder));
    Vocabulary vocabulary = builder.buildByFrequency();
    int[] counts = new int[WordIds.FIRST_WORD + vocabulary.size()];
    for (int word = 0; word < vocabulary.size(); word++) {
      counts[WordIds.of(word)] = builder.getCount(vocabulary.word(word));
    }
    counts[WordIds.END] = encoders.stream().mapToInt(encoder -> encoder.sentenceCount).sum();
    return new ShardedCorpus(
        vocabulary,
        counts,
        encoders.stream().flatMap(encoder -> encoder.streamShards(vocabulary)).toList());
  }

  /// Returns this corpus with the vocabulary `limited`. Other words map to the unknown word.
  public ShardedCorpus withVocabulary(Vocabulary limited) {
    int[] newIds = new int[counts.length];
    int[] newCounts = new int[WordIds.FIRST_WORD + limited.size()];
    for (int id = 0; id < counts.length; id++) {
      newIds[id] =
          id < WordIds.FIRST_WORD
              ? id
              : WordIds.of(limited.id(vocabulary.word(id - WordIds.FIRST_WORD)));
      newCounts[newIds[id]] += counts[id];
    }
    return new ShardedCorpus(
        limited,
        newCounts,
        shards.stream()
            .<Supplier<int[]>>map(
                shard -> () -> Arrays.stream(shard.get()).map(id -> newIds[id]).toArray())
            .toList());
  }

  /// Encodes and spills the batches of one thread, with its own local word ids.
  private static final class ShardEncoder {
    private static final int END = -1;

    int sentenceCount;
    private final WordIdEncoder wordEncoder;
    private final SpillFile spill;
    private final List<SpillFile.Extent> extents = new ArrayList<>();
    private int[] counts = {};

    ShardEncoder(Tokenizer tokenizer, SpillFile spill) {
      this.wordEncoder = new WordIdEncoder(tokenizer);
      this.spill = spill;
    }

    /** Returns the number of tokens. */
    int add(List<String> lines) {
      IntArrayList tokens = new IntArrayList();
      for (String line : lines) {
        int before = tokens.size();
        wordEncoder.encode(line, tokens);
        counts = IntArrays.grow(counts, wordEncoder.words().size());
        for (int i = before; i < tokens.size(); i++) {
          counts[tokens.getInt(i)]++;
        }
        if (tokens.size() > before) {
          tokens.add(END);
          sentenceCount++;
        }
      }
      extents.add(spill.append(tokens.toIntArray()));
      return tokens.size();
    }

    void addCountsTo(VocabularyBuilder builder) {
      for (int localId = 0; localId < wordEncoder.words().size(); localId++) {
        builder.add(wordEncoder.words().get(localId), counts[localId]);
      }
    }

    Stream<Supplier<int[]>> streamShards(Vocabulary vocabulary) {
      int[] ids =
          wordEncoder.words().stream().mapToInt(word -> WordIds.of(vocabulary.id(word))).toArray();
      SpillFile file = spill;
      return extents.stream()
          .map(extent ->
              () -> {
                int[] tokens = file.readInts(extent);
                for (int i = 0; i < tokens.length; i++) {
                  tokens[i] = tokens[i] == END ? WordIds.END : ids[tokens[i]];
                }
                return tokens;
              });
    }
  }
}
