package org.tolkmt.align.joint;

import java.io.Serializable;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.tolkmt.api.text.Corpus;
import org.tolkmt.api.text.Vocabulary;
import org.tolkmt.core.corpus.HeapVocabulary;
import org.tolkmt.core.corpus.MappedVocabulary;
import org.tolkmt.core.store.SectionFile;
import org.tolkmt.core.store.SectionWriter;

/// Maps the words of one language to the units that the model counts. A frequent word's unit is its
/// lowercase form. Rarer words share the longest sufficiently frequent prefix, so a small or
/// morphologically rich corpus is stemmed and a large one is not.
@SuppressWarnings("serial")
public final class Stems implements Serializable {
  private static final int UNITS = 0;
  private static final int PREFIX_LENGTH = UNITS + MappedVocabulary.SECTION_COUNT;
  static final int SECTION_COUNT = PREFIX_LENGTH + 1;

  private static final int COGNATE_PREFIX_LENGTH = 4;
  private static final int MAX_PREFIX_LENGTH = 7;
  private static final Pattern ACCENTS = Pattern.compile("[\\u0300-\\u036f]");

  /// In descending frequency order. A prefix ends in a space, which distinguishes it from a word.
  private final Vocabulary units;

  private final int prefixLength;

  /// The unit id and cognate key of each token. Words with the same normalized prefix share a key.
  @SuppressWarnings("ArrayRecordComponent")
  record Sentence(int[] units, int[] cognateKeys) implements Serializable {
    int length() {
      return units.length;
    }
  }

  Stems(Vocabulary units, int prefixLength) {
    this.units = units;
    this.prefixLength = prefixLength;
  }

  public static Stems learn(Corpus corpus, int minWholeWordCount, int prefixLength) {
    int[] counts = corpus.counts();
    Map<String, Integer> words = new HashMap<>();
    for (int id = 0; id < counts.length; id++) {
      words.merge(corpus.vocabulary().word(id).toLowerCase(Locale.ROOT), counts[id], Integer::sum);
    }
    Map<String, Integer> units = new HashMap<>();
    words.forEach((word, count) -> {
      if (count >= minWholeWordCount) {
        units.put(word, count);
      }
    });
    words.keySet().removeAll(units.keySet());
    for (int length = MAX_PREFIX_LENGTH; length > prefixLength; length--) {
      groupByPrefix(words, length, minWholeWordCount / 4, units);
    }
    groupByPrefix(words, prefixLength, 0, units);
    List<String> byFrequency =
        units.entrySet().stream()
            .sorted(
                Map.Entry.<String, Integer>comparingByValue()
                    .reversed()
                    .thenComparing(Map.Entry.comparingByKey()))
            .map(Map.Entry::getKey)
            .toList();
    return new Stems(new HeapVocabulary(byFrequency), prefixLength);
  }

  /// Adds to `units` each prefix of `length` code points whose count is at least `minCount`, and
  /// removes the words that it covers from `words`.
  private static void groupByPrefix(
      Map<String, Integer> words, int length, int minCount, Map<String, Integer> units) {
    Map<String, Integer> prefixes = new HashMap<>();
    words.forEach((word, count) -> prefixes.merge(toPrefixUnit(word, length), count, Integer::sum));
    prefixes.values().removeIf(count -> count < minCount);
    units.putAll(prefixes);
    words.keySet().removeIf(word -> prefixes.containsKey(toPrefixUnit(word, length)));
  }

  /// Numbers are not truncated, since a common prefix does not relate them.
  private static String toPrefixUnit(String word, int length) {
    return (Character.isDigit(word.charAt(0)) ? word : truncate(word, length)) + " ";
  }

  private static String truncate(String word, int length) {
    return word.substring(
        0, word.offsetByCodePoints(0, Math.min(length, word.codePointCount(0, word.length()))));
  }

  /// Returns the number of units, including one for unknown words.
  int size() {
    return units.size() + 1;
  }

  private int findUnit(String word) {
    String lowercase = word.toLowerCase(Locale.ROOT);
    int id = units.id(lowercase);
    for (int length = Math.max(MAX_PREFIX_LENGTH, prefixLength);
        id == Vocabulary.UNKNOWN && length >= prefixLength;
        length--) {
      id = units.id(toPrefixUnit(lowercase, length));
    }
    return id == Vocabulary.UNKNOWN ? units.size() : id;
  }

  private static int computeCognateKey(String word) {
    String normalized = word.toLowerCase(Locale.ROOT);
    if (!Normalizer.isNormalized(normalized, Normalizer.Form.NFD)) {
      normalized = Normalizer.normalize(normalized, Normalizer.Form.NFD);
      normalized = normalized.charAt(0) + ACCENTS.matcher(normalized.substring(1)).replaceAll("");
    }
    return toPrefixUnit(normalized, COGNATE_PREFIX_LENGTH).hashCode();
  }

  Sentence encode(List<String> words) {
    return new Sentence(
        words.stream().mapToInt(this::findUnit).toArray(),
        words.stream().mapToInt(Stems::computeCognateKey).toArray());
  }

  public Text encode(Corpus corpus) {
    return new Text(corpus);
  }

  void write(SectionWriter out) {
    MappedVocabulary.write(units, out);
    out.putInts(prefixLength).endSection();
  }

  static Stems read(SectionFile file, int firstIndex) {
    return new Stems(
        new MappedVocabulary(file, firstIndex + UNITS),
        file.getSection(firstIndex + PREFIX_LENGTH).getInt(0));
  }

  /// A view of a corpus with unit ids in place of word ids.
  @SuppressWarnings("serial")
  public final class Text implements Corpus, Serializable {
    private final Corpus words;

    /// The unit id and cognate key of each word, indexed by word id.
    private final Sentence byWord;

    private Text(Corpus words) {
      this.words = words;
      byWord =
          encode(
              IntStream.range(0, words.vocabulary().size())
                  .mapToObj(words.vocabulary()::word)
                  .toList());
    }

    public Stems getStems() {
      return Stems.this;
    }

    public Sentence get(int sentence) {
      int[] keys = words.sentence(sentence);
      int[] ids = new int[keys.length];
      for (int i = 0; i < ids.length; i++) {
        ids[i] = byWord.units[keys[i]];
        keys[i] = byWord.cognateKeys[keys[i]];
      }
      return new Sentence(ids, keys);
    }

    @Override
    public Vocabulary vocabulary() {
      return units;
    }

    @Override
    public int size() {
      return words.size();
    }

    @Override
    public int start(int sentence) {
      return words.start(sentence);
    }

    @Override
    public int word(int position) {
      return byWord.units[words.word(position)];
    }
  }
}
