package org.tolkmt.lm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.foreign.Arena;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import org.tolkmt.api.Context;
import org.tolkmt.api.lm.LanguageModel;
import org.tolkmt.core.Parallel;
import org.tolkmt.core.io.TemporaryDirectory;
import org.tolkmt.core.store.FileFormat;
import org.tolkmt.core.store.ResourceArena;
import org.tolkmt.core.store.SectionFile;
import org.tolkmt.core.store.SectionWriter;
import org.tolkmt.core.store.SpillFile;
import org.tolkmt.lm.arpa.ArpaReader;
import org.tolkmt.lm.ngram.ModelVocabulary;
import org.tolkmt.lm.ngram.NgramList;
import org.tolkmt.lm.ngram.NgramVisitor;
import org.tolkmt.lm.ngram.Ngrams;
import org.tolkmt.lm.ngram.WordIds;

/// A back-off n-gram model in a memory-mapped file of either binary [ModelFormat]. Thread-safe.
///
/// ```java
/// NgramModel model = NgramModel.open(Path.of("en.lm"), Plugins.defaultContext());
/// double log10 = model.score(List.of("the", "house"));
/// ```
public abstract class NgramModel implements LanguageModel {
  private static final int SIZES = 0;
  private static final int VOCABULARY = 1;

  /// The number of partitions of the n-grams for [#forEachNgram].
  static final int PARTITION_COUNT = 256;

  private final int[] sizes;
  private final ModelVocabulary vocabulary;

  /// Reads the trailing sections common to both layouts, starting at `firstIndex`.
  NgramModel(SectionFile file, int firstIndex) {
    sizes = file.getSection(firstIndex + SIZES).toInts();
    vocabulary = ModelVocabulary.read(file, firstIndex + VOCABULARY);
  }

  /// Writes the trailing sections common to both layouts, and completes the file.
  static void writeCommonSections(Ngrams ngrams, SectionWriter out) {
    out.putInts(IntStream.rangeClosed(1, ngrams.order()).map(ngrams::size).toArray()).endSection();
    ngrams.vocabulary().write(out);
    out.finish();
  }

  /// Opens a model of any format, detected from its content. A binary model is memory-mapped. An
  /// ARPA file is first converted to a temporary file, which is freed once the model is
  /// unreachable.
  public static NgramModel open(Path file, Context context) {
    return open(file, UTF_8, context);
  }

  /// Opens a model of any format, and decodes an ARPA file with `encoding`.
  public static NgramModel open(Path file, Charset encoding, Context context) {
    if (FileFormat.detectKind(file).isPresent()) {
      return map(file);
    }
    try (TemporaryDirectory temporaryDirectory = TemporaryDirectory.create();
        SpillFile spill = new SpillFile(temporaryDirectory.getPath())) {
      Path fast = temporaryDirectory.getPath().resolve("model");
      AutomatonWriter.write(
          ArpaReader.read(file, encoding, words -> words, spill, context), fast, context);
      return map(fast);
    }
  }

  /// Opens a model in a binary format. The file is unmapped once the model is unreachable.
  public static NgramModel map(Path file) {
    return map(file, Arena.ofAuto());
  }

  /// Opens a model in a binary format. The file is unmapped when `arena` closes.
  public static NgramModel map(Path file, Arena arena) {
    return FileFormat.detectKind(file).equals(Optional.of(CompactModel.FORMAT.kind()))
        ? new CompactModel(CompactModel.FORMAT.open(file, arena))
        : new NgramAutomaton(NgramAutomaton.FORMAT.open(file, arena));
  }

  /// Converts the model `input`, of any format, to `output`. `encoding` applies to ARPA input.
  public static void convert(
      Path input, Charset encoding, Path output, ModelFormat format, Context context) {
    try (Arena arena = new ResourceArena()) {
      format.write(
          output,
          context,
          spill -> {
            if (FileFormat.detectKind(input).isEmpty()) {
              return ArpaReader.read(input, encoding, words -> words, spill, context);
            }
            NgramModel model = map(input, arena);
            return model.toNgrams(model.vocabulary, spill, context);
          });
    }
  }

  /// Returns the model's n-grams with `surfaceForms` as their vocabulary, which must have the same
  /// word ids.
  final Ngrams toNgrams(ModelVocabulary surfaceForms, SpillFile spill, Context context) {
    float[] unigrams = new float[vocabulary.size()];
    for (int word = 0; word < unigrams.length; word++) {
      unigrams[word] = LanguageModel.log10(step(emptyState(), word));
    }
    NgramList list = new NgramList("the model", surfaceForms, order(), unigrams, size(), spill);
    Parallel.forEach(
        context.threads(),
        PARTITION_COUNT,
        partition -> list.add(visitor -> forEachNgram(partition, visitor)));
    return list.sort(context);
  }

  /// Replaces the log10 unigram probabilities in `log10s` by those conditioned on `state`. Returns
  /// the log10 back-off weight added to the words that back off to the unigram, or 0 if the layout
  /// does not compute it.
  float conditionOnState(float[] log10s, int state) {
    for (int word = 0; word < log10s.length; word++) {
      log10s[word] = LanguageModel.log10(step(state, word));
    }
    return 0;
  }

  /// Visits the n-grams of `partition`, which is below [#PARTITION_COUNT].
  abstract void forEachNgram(int partition, NgramVisitor visitor);

  final ModelVocabulary vocabulary() {
    return vocabulary;
  }

  /// Returns the length of the longest n-grams.
  public final int order() {
    return sizes.length;
  }

  /// Returns the number of n-grams of order `n`.
  public final int size(int n) {
    return sizes[n - 1];
  }

  /// Returns the number of n-grams of all orders.
  public final long size() {
    return Arrays.stream(sizes).asLongStream().sum();
  }

  /// Returns the spec of the tokenizer that the model was trained with.
  public final String tokenizer() {
    return vocabulary.tokenizer();
  }

  @Override
  public final int id(String word) {
    return WordIds.of(vocabulary.words().id(word));
  }

  @Override
  public final int unknownWord() {
    return WordIds.UNKNOWN;
  }

  @Override
  public final int endOfSentence() {
    return WordIds.END;
  }

  @Override
  public final int startState() {
    return LanguageModel.state(step(emptyState(), WordIds.START));
  }
}
