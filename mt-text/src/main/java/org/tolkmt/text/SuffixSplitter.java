package org.tolkmt.text;

import com.google.auto.service.AutoService;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.Context;
import org.tolkmt.api.Setting;
import org.tolkmt.api.text.Corpus;
import org.tolkmt.api.text.TextStep;
import org.tolkmt.api.text.Token;
import org.tolkmt.api.text.Tokenizer;
import org.tolkmt.api.text.Vocabulary;
import org.tolkmt.core.corpus.HeapVocabulary;
import org.tolkmt.core.corpus.MappedVocabulary;
import org.tolkmt.core.store.FileFormat;
import org.tolkmt.core.store.Section;
import org.tolkmt.core.store.SectionFile;
import org.tolkmt.core.store.SectionWriter;

/// Splits suffixes off rare words, so that inflected forms share the counts of their stem. A suffix
/// is learned if many word types consist of another word plus that suffix. Suffixes carry the join
/// marker, so detokenization undoes the split.
@AutoService(TextStep.class)
public final class SuffixSplitter extends AbstractComponent implements TextStep {
  private static final int WORDS = 0;
  private static final int STEMS = WORDS + FrequencyTable.SECTION_COUNT;
  private static final int SUFFIXES = STEMS + FrequencyTable.SECTION_COUNT;

  /// Three [FrequencyTable]s: the unsplit words, the stems and the suffixes.
  private static final FileFormat FORMAT = new FileFormat("suffix splitter", 1);

  private static final String FILE = "suffixes.bin";
  private static final int MIN_STEM = 3;
  private static final int MAX_SUFFIX = 8;
  private static final int MAX_WORD = 40;
  private static final int MIN_WORDS_PER_SUFFIX = 10;

  private final Setting<Integer> whole =
      integer("whole", 20, 1, Integer.MAX_VALUE, "words with at least this count are not split");
  private final Setting<Double> productive =
      real("productive", 0.001, 0, 1, "minimum fraction of word types that a suffix must form");

  private final Setting<Double> novel =
      real(
          "novel",
          0.025,
          0,
          1,
          "splits only if singletons are at least this fraction of the tokens");

  public SuffixSplitter() {
    super("suffixes", "splits rare words into a stem and suffixes learned from the corpus");
  }

  @Override
  public boolean appliesTo(Tokenizer tokenizer) {
    return tokenizer.supportsJoinMarker();
  }

  @Override
  public void train(Corpus corpus, Locale language, Path directory, Context context) {
    int[] counts = corpus.counts();
    Map<String, Integer> words = new TreeMap<>();
    IntStream.range(0, counts.length)
        .filter(id -> isSplittable(corpus.vocabulary().word(id)))
        .forEach(id -> words.put(corpus.vocabulary().word(id), counts[id]));
    // The singleton fraction is the Good-Turing estimate of the OOV rate. If it is low, splitting
    // lowers translation quality.
    if (Collections.frequency(words.values(), 1) < novel.get() * corpus.getTokenCount()) {
      words.clear();
    }
    Map<String, Integer> suffixes = new TreeMap<>();
    words
        .keySet()
        .forEach(word ->
            getSplitOffsets(word)
                .filter(offset -> words.containsKey(word.substring(0, offset)))
                .forEach(offset -> suffixes.merge(word.substring(offset), 1, Integer::sum)));
    suffixes
        .values()
        .removeIf(typeCount ->
            typeCount < Math.max(MIN_WORDS_PER_SUFFIX, productive.get() * words.size()));
    Map<String, Integer> stems = countStems(words, suffixes.keySet());
    words.values().removeIf(count -> count < whole.get());
    try (SectionWriter out = FORMAT.create(directory.resolve(FILE))) {
      Stream.of(words, stems, suffixes).forEach(list -> FrequencyTable.write(list, out));
      out.finish();
    }
  }

  /// Returns the stems, which are words or take two suffixes, with the total count of their forms.
  private static Map<String, Integer> countStems(Map<String, Integer> words, Set<String> suffixes) {
    Map<String, Integer> stems = new HashMap<>(words);
    Set<String> shared = new HashSet<>(words.keySet());
    words.forEach((word, count) ->
        getSplitOffsets(word)
            .filter(offset -> suffixes.contains(word.substring(offset)))
            .forEach(offset -> {
              if (stems.merge(word.substring(0, offset), count, Integer::sum) > count) {
                shared.add(word.substring(0, offset));
              }
            }));
    stems.keySet().retainAll(shared);
    return new TreeMap<>(stems);
  }

  /// Whether `word` may be split. Words with uppercase letters are excluded, because an unknown
  /// name must be copied whole.
  private static boolean isSplittable(String word) {
    return word.length() <= MAX_WORD
        && word.chars()
            .allMatch(
                c -> Character.isLetter(c) && !Character.isUpperCase(c) && !Spacing.isUnspaced(c));
  }

  private static IntStream getSplitOffsets(String word) {
    return IntStream.range(Math.max(MIN_STEM, word.length() - MAX_SUFFIX), word.length());
  }

  @Override
  public Transform load(Path directory, Locale language, Arena arena) {
    SectionFile sections = FORMAT.open(directory.resolve(FILE), arena);
    return new Splitting(
        FrequencyTable.read(sections, WORDS),
        FrequencyTable.read(sections, STEMS),
        FrequencyTable.read(sections, SUFFIXES));
  }

  /// A memory-mapped map from strings to counts.
  private record FrequencyTable(Vocabulary strings, Section counts) {
    private static final int STRINGS = 0;
    private static final int COUNTS = STRINGS + MappedVocabulary.SECTION_COUNT;
    static final int SECTION_COUNT = COUNTS + 1;

    static void write(Map<String, Integer> frequencies, SectionWriter out) {
      MappedVocabulary.write(new HeapVocabulary(List.copyOf(frequencies.keySet())), out);
      out.putInts(frequencies.values().stream().mapToInt(count -> count).toArray()).endSection();
    }

    static FrequencyTable read(SectionFile file, int firstIndex) {
      return new FrequencyTable(
          new MappedVocabulary(file, firstIndex + STRINGS), file.getSection(firstIndex + COUNTS));
    }

    long count(String string) {
      int id = strings.id(string);
      return id == Vocabulary.UNKNOWN ? 0 : counts.getInt(id);
    }
  }

  private record Splitting(FrequencyTable whole, FrequencyTable stems, FrequencyTable suffixes)
      implements SubwordTransform {
    /// Splits at the offset that maximizes stem count times suffix count, and recurses on the stem.
    @Override
    public void split(String word, List<String> parts) {
      int bestOffset = 0;
      long best = 0;
      for (int offset :
          whole.count(word) == 0 && isSplittable(word)
              ? getSplitOffsets(word).toArray()
              : new int[0]) {
        long score =
            suffixes.count(word.substring(offset)) * stems.count(word.substring(0, offset));
        bestOffset = score > best ? offset : bestOffset;
        best = Math.max(best, score);
      }
      if (bestOffset == 0) {
        parts.add(word);
      } else {
        split(word.substring(0, bestOffset), parts);
        parts.add(Spacing.addJoinMarker(word.substring(bestOffset)));
      }
    }

    @Override
    public List<Token> invert(List<Token> tokens, List<Token> source) {
      return tokens;
    }
  }
}
