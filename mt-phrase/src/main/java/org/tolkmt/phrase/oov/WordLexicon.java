package org.tolkmt.phrase.oov;

import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.tolkmt.api.text.Vocabulary;
import org.tolkmt.core.corpus.HeapVocabulary;
import org.tolkmt.core.corpus.MappedVocabulary;
import org.tolkmt.core.store.FileFormat;
import org.tolkmt.core.store.Section;
import org.tolkmt.core.store.SectionFile;
import org.tolkmt.core.store.SectionWriter;

/// The most probable translations of each source word, and a prefix index for matching unknown
/// words to known ones.
///
/// The file has one row per source word: a flag for whether it is a single-word phrase, then up to
/// [#MAX_TRANSLATIONS] translations with their log probabilities. The lowercase prefixes follow,
/// and a word id for each.
final class WordLexicon {
  private static final int ROWS = 0;
  private static final int PREFIXES = 1;
  private static final int PREFIX_WORDS = PREFIXES + MappedVocabulary.SECTION_COUNT;

  private static final FileFormat FORMAT = new FileFormat("word lexicon", 1);
  private static final int MAX_TRANSLATIONS = 3;
  private static final int ROW_SIZE = 1 + 2 * MAX_TRANSLATIONS;
  private static final int MIN_PREFIX_LENGTH = 4;
  private static final int MAX_SUFFIX_LENGTH = 4;
  private static final int MAX_PREFIX_LENGTH = 40;

  private final Vocabulary source;
  private final Section rows;
  private final Vocabulary prefixes;
  private final Section prefixWords;

  /// A translation. If `isPrefixMatch`, it belongs to another word, and `distance` is the number of
  /// letters of both words outside their case-insensitive common prefix.
  record Entry(int target, float logProbability, boolean isPrefixMatch, int distance) {}

  WordLexicon(Path file, Arena arena, Vocabulary source) {
    SectionFile sections = FORMAT.open(file, arena);
    this.source = source;
    rows = sections.getSection(ROWS);
    prefixes = new MappedVocabulary(sections, PREFIXES);
    prefixWords = sections.getSection(PREFIX_WORDS);
  }

  static void write(WordAlignmentCounts alignmentCounts, Path file) {
    Map<Integer, List<WordAlignmentCounts.Count>> byWord =
        alignmentCounts
            .streamCounts()
            .filter(count -> OovFeature.isWord(alignmentCounts.target.word(count.target())))
            .collect(Collectors.groupingBy(WordAlignmentCounts.Count::source));
    Map<String, Integer> prefixes = new LinkedHashMap<>();
    try (SectionWriter out = FORMAT.create(file)) {
      for (int id = 0; id < alignmentCounts.source.size(); id++) {
        out.putInts(buildRow(alignmentCounts, id, byWord.getOrDefault(id, List.of())));
        // Ids are ordered by descending frequency, so each prefix maps to its most frequent word.
        String word = toLowerCase(alignmentCounts.source.word(id));
        for (int length = word.length();
            byWord.containsKey(id)
                && length <= MAX_PREFIX_LENGTH
                && length
                    >= Math.min(
                        word.length(),
                        Math.max(MIN_PREFIX_LENGTH, word.length() - MAX_SUFFIX_LENGTH));
            length--) {
          prefixes.putIfAbsent(word.substring(0, length), id);
        }
      }
      MappedVocabulary.write(new HeapVocabulary(List.copyOf(prefixes.keySet())), out.endSection());
      out.putInts(prefixes.values().stream().mapToInt(id -> id).toArray()).endSection().finish();
    }
  }

  private static int[] buildRow(
      WordAlignmentCounts alignmentCounts, int id, List<WordAlignmentCounts.Count> counts) {
    int[] row = new int[ROW_SIZE];
    Arrays.fill(row, Vocabulary.UNKNOWN);
    row[0] = alignmentCounts.singleWordPhrases.get(id) ? 1 : 0;
    double total =
        1
            + Math.max(
                alignmentCounts.occurrences[id],
                counts.stream().mapToInt(WordAlignmentCounts.Count::linkCount).sum());
    // Ties go to the rarer target word, which is more informative.
    List<WordAlignmentCounts.Count> best =
        counts.stream()
            .sorted(
                Comparator.comparingInt(WordAlignmentCounts.Count::linkCount)
                    .thenComparingInt(WordAlignmentCounts.Count::target)
                    .reversed())
            .limit(MAX_TRANSLATIONS)
            .toList();
    for (int k = 0; k < best.size(); k++) {
      row[1 + 2 * k] = best.get(k).target();
      row[2 + 2 * k] =
          Float.floatToRawIntBits((float) StrictMath.log(best.get(k).linkCount() / total));
    }
    return row;
  }

  /// Maps U+0130 first, because [String#toLowerCase] would expand it to two characters.
  private static String toLowerCase(String word) {
    return word.replace('İ', 'i').toLowerCase(Locale.ROOT);
  }

  /// Returns whether the phrase table has the word `id` as a single-word source phrase.
  boolean hasPhrase(int id) {
    return id != Vocabulary.UNKNOWN && rows.getInt((long) id * ROW_SIZE) == 1;
  }

  /// Returns the translations of `word` and of another known word with the longest common prefix.
  List<Entry> findTranslations(String word) {
    List<Entry> entries = new ArrayList<>();
    int exactId = source.id(word);
    addEntries(exactId, false, 0, entries);
    String lowercase = toLowerCase(word);
    int shortest =
        Math.min(lowercase.length(), Math.max(MIN_PREFIX_LENGTH, (lowercase.length() + 1) / 2));
    for (int length = Math.min(lowercase.length(), MAX_PREFIX_LENGTH);
        length >= shortest;
        length--) {
      int found = prefixes.id(lowercase.substring(0, length));
      if (found != Vocabulary.UNKNOWN && prefixWords.getInt(found) != exactId) {
        int matchedId = prefixWords.getInt(found);
        addEntries(
            matchedId,
            true,
            lowercase.length() + source.word(matchedId).length() - 2 * length,
            entries);
        break;
      }
    }
    return entries;
  }

  private void addEntries(int id, boolean isPrefixMatch, int distance, List<Entry> entries) {
    for (long offset = (long) id * ROW_SIZE + 1;
        id != Vocabulary.UNKNOWN
            && offset < (id + 1L) * ROW_SIZE
            && rows.getInt(offset) != Vocabulary.UNKNOWN;
        offset += 2) {
      entries.add(
          new Entry(rows.getInt(offset), rows.getFloat(offset + 1), isPrefixMatch, distance));
    }
  }
}
