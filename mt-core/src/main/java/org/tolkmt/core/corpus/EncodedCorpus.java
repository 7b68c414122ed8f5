package org.tolkmt.core.corpus;

import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.tolkmt.api.Context;
import org.tolkmt.api.Progress;
import org.tolkmt.api.text.Corpus;
import org.tolkmt.api.text.Tokenizer;
import org.tolkmt.api.text.Vocabulary;
import org.tolkmt.core.Parallel;
import org.tolkmt.core.Plugins;
import org.tolkmt.core.Shards;
import org.tolkmt.core.store.FileFormat;
import org.tolkmt.core.store.SectionFile;
import org.tolkmt.core.store.SectionWriter;

/// A corpus of word ids, on the heap or, if the context has a cluster, in a mapped file. Ids are in
/// descending frequency order with lexicographic ties. They are therefore independent of sharding,
/// and frequent words have good cache locality in every table.
public final class EncodedCorpus implements Corpus {
  private static final int VOCABULARY = 0;
  private static final int SENTENCES = VOCABULARY + MappedVocabulary.SECTION_COUNT;

  private static final FileFormat FORMAT = new FileFormat("corpus", 1);

  private final Vocabulary vocabulary;
  private final IntRows sentences;

  private EncodedCorpus(Vocabulary vocabulary, IntRows sentences) {
    this.vocabulary = vocabulary;
    this.sentences = sentences;
  }

  /// Encodes tokenised sentences.
  public static EncodedCorpus of(List<List<String>> sentences) {
    return encode(sentences.size(), sentences::get, Plugins.defaultContext(), steps -> {});
  }

  /// Tokenizes and encodes `lines`, without language-specific rules.
  public static EncodedCorpus of(List<String> lines, Tokenizer tokenizer, Context context) {
    return encode(
        lines.size(),
        line -> tokenizer.tokenizeToStrings(lines.get(line), Locale.ROOT),
        context,
        _ -> {});
  }

  /// Encodes the tokens that `sentences` gives for each index below `size`.
  public static EncodedCorpus encode(
      int size, IntFunction<List<String>> sentences, Context context, Progress.Task task) {
    Shards shards = new Shards(size, IntRows.SHARD_ROWS);
    VocabularyBuilder vocabularyBuilder = new VocabularyBuilder();
    RowCollector rows = new RowCollector(context);
    Parallel.stream(
        context.threads(),
        4,
        IntStream.range(0, shards.getCount()).iterator(),
        shard -> new EncodedShard(sentences, shards.getStart(shard), shards.getEnd(shard)),
        part -> {
          remapIds(part.rows.values, vocabularyBuilder.merge(part.vocabularyBuilder));
          rows.add(part.rows);
          task.advance(part.rows.size());
        });
    Vocabulary vocabulary = vocabularyBuilder.buildByFrequency();
    int[] newIds = vocabularyBuilder.mapToIds(vocabulary);
    return new EncodedCorpus(vocabulary, rows.finish(ids -> remapIds(ids, newIds)));
  }

  private static void remapIds(int[] ids, int[] newIds) {
    for (int i = 0; i < ids.length; i++) {
      ids[i] = newIds[ids[i]];
    }
  }

  /// Returns the sentences of `corpus` at the indices `sentences`, with the same vocabulary.
  public static EncodedCorpus select(Corpus corpus, int[] sentences, Context context) {
    return new EncodedCorpus(
        corpus.vocabulary(),
        IntRows.of(sentences.length, context, i -> corpus.sentence(sentences[i])));
  }

  /// Returns the non-empty sentences of `corpus`, with the same vocabulary.
  public static EncodedCorpus selectNonBlank(Corpus corpus, Context context) {
    return select(
        corpus,
        IntStream.range(0, corpus.size()).filter(i -> corpus.length(i) > 0).toArray(),
        context);
  }

  /// Reads a corpus that is valid until the arena of `context` closes.
  public static EncodedCorpus read(Path file, Context context) {
    SectionFile sections = FORMAT.open(file, context.getArenaOrAuto());
    return new EncodedCorpus(
        new MappedVocabulary(sections, VOCABULARY), IntRows.read(sections, SENTENCES, context));
  }

  public static EncodedCorpus map(Path file, Arena arena) {
    SectionFile sections = FORMAT.open(file, arena);
    return new EncodedCorpus(
        new MappedVocabulary(sections, VOCABULARY), IntRows.map(sections, SENTENCES));
  }

  public void write(Path file) {
    try (SectionWriter out = FORMAT.create(file)) {
      MappedVocabulary.write(vocabulary, out);
      sentences.write(out);
      out.finish();
    }
  }

  @Override
  public Vocabulary vocabulary() {
    return vocabulary;
  }

  @Override
  public int size() {
    return sentences.size();
  }

  @Override
  public int start(int sentence) {
    return sentences.getStart(sentence);
  }

  @Override
  public int word(int position) {
    return sentences.getValue(position);
  }

  @Override
  public int[] sentence(int sentence) {
    return sentences.getRow(sentence);
  }

  /// One shard, encoded with shard-local ids.
  private static final class EncodedShard {
    final VocabularyBuilder vocabularyBuilder = new VocabularyBuilder();
    final HeapRows rows;

    EncodedShard(IntFunction<List<String>> sentences, int from, int to) {
      rows = HeapRows.of(from, to, sentence -> vocabularyBuilder.addAll(sentences.apply(sentence)));
    }
  }
}
