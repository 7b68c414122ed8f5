package org.tolkmt.server;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.longs.Long2DoubleOpenHashMap;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.tolkmt.api.text.Vocabulary;

/// Identifies which loaded language a text is in. A word's probability is the sum of a Zipf
/// estimate from its frequency rank and 0.1 times its probability under a character trigram model.
/// Thread-safe.
final class LanguageDetector {
  private static final int SAMPLE_CHARS = 1000;
  private static final int CHARACTER_MODEL_WORD_COUNT = 5000;
  private static final double ALPHABET_SIZE = 10_000;
  private static final char WORD_BOUNDARY = ' ';
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{M}]{1,40}");

  private final Map<String, Profile> profiles = new LinkedHashMap<>();

  /** A language, and its probability in percent. */
  record Detection(String language, double confidence) {}

  /// Builds a profile per language. Word ids in `vocabularies` must be in decreasing frequency
  /// order.
  LanguageDetector(Map<String, Vocabulary> vocabularies) {
    vocabularies.forEach((language, words) -> profiles.put(language, new Profile(words)));
  }

  /// Returns `languages` sorted by decreasing probability. If `text` has no letters, their order is
  /// unchanged and each confidence is 0.
  List<Detection> detect(String text, List<String> languages) {
    String sample =
        Normalizer.normalize(
            text.substring(0, Math.min(text.length(), SAMPLE_CHARS)), Normalizer.Form.NFC);
    List<String> words = WORD.matcher(sample).results().map(MatchResult::group).toList();
    double[] logLikelihoods =
        languages.stream()
            .map(profiles::get)
            .mapToDouble(profile ->
                words.stream().mapToDouble(requireNonNull(profile)::computeLogProbability).sum())
            .toArray();
    double best = Arrays.stream(logLikelihoods).max().orElse(0);
    double total = Arrays.stream(logLikelihoods).map(log -> Math.exp(log - best)).sum();
    return IntStream.range(0, logLikelihoods.length)
        .boxed()
        .sorted(Comparator.comparingDouble(k -> -logLikelihoods[k]))
        .map(k ->
            new Detection(
                languages.get(k),
                words.isEmpty() ? 0 : Math.rint(100 * Math.exp(logLikelihoods[k] - best) / total)))
        .toList();
  }

  private static final class Profile {
    private final Vocabulary vocabulary;

    /// The counts of character n-grams of length 1 to 3. `contextCounts` has those of their
    /// contexts.
    private final Long2DoubleOpenHashMap ngramCounts = new Long2DoubleOpenHashMap();

    private final Long2DoubleOpenHashMap contextCounts = new Long2DoubleOpenHashMap();

    Profile(Vocabulary vocabulary) {
      this.vocabulary = vocabulary;
      for (int id = 0; id < Math.min(CHARACTER_MODEL_WORD_COUNT, vocabulary.size()); id++) {
        WORD.matcher(vocabulary.word(id))
            .results()
            .forEach(word -> countNgrams(padWord(word.group())));
      }
    }

    private static String padWord(String word) {
      return "" + WORD_BOUNDARY + WORD_BOUNDARY + word.toLowerCase(Locale.ROOT) + WORD_BOUNDARY;
    }

    private void countNgrams(String word) {
      for (int index = 2; index < word.length(); index++) {
        for (int from = index; from >= index - 2; from--) {
          ngramCounts.addTo(packNgram(word, from, index + 1), 1);
          contextCounts.addTo(packNgram(word, from, index), 1);
        }
      }
    }

    private static long packNgram(String word, int from, int to) {
      return word.substring(from, to)
          .chars()
          .asLongStream()
          .reduce(1, (key, letter) -> key << Character.SIZE | letter);
    }

    double computeLogProbability(String word) {
      return Math.log(
          Math.max(
                  computeZipfProbability(word),
                  computeZipfProbability(word.toLowerCase(Locale.ROOT)))
              + computeCharacterProbability(padWord(word)) / 10);
    }

    private double computeZipfProbability(String word) {
      int id = vocabulary.id(word);
      return id == Vocabulary.UNKNOWN ? 0 : 1 / ((id + 2.0) * Math.log(vocabulary.size() + 2.0));
    }

    private double computeCharacterProbability(String word) {
      double product = 1;
      for (int index = 2; index < word.length(); index++) {
        double letter = 1 / ALPHABET_SIZE;
        for (int from = index; from >= index - 2; from--) {
          letter =
              (ngramCounts.get(packNgram(word, from, index + 1)) + 5 * letter)
                  / (contextCounts.get(packNgram(word, from, index)) + 5);
        }
        product *= letter;
      }
      return Math.max(product, Double.MIN_NORMAL);
    }
  }
}
