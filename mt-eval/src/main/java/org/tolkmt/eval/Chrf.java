package org.tolkmt.eval;

import com.google.auto.service.AutoService;
import java.util.List;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.tune.Metric;
import org.tolkmt.core.corpus.WhiteSpace;

/// chrF (Popović 2015) as sacreBLEU computes it. The sufficient statistics are the reference's word
/// count, then for each order the hypothesis's n-gram count, the reference's, and the match count.
@AutoService(Metric.class)
public class Chrf extends AbstractComponent implements Metric {
  private static final int CHARACTER_ORDER = 6;
  private static final double BETA = 2;
  private static final int REFERENCE_WORDS = 0;
  private static final int FIRST_ORDER = 1;

  private final CaseSetting caseSetting =
      new CaseSetting(choice("case", CaseSetting.MIXED_FIRST, CaseSetting.HELP));
  private final int wordOrder;

  public Chrf() {
    this("chrf", "F-score of character n-grams; equal to sacreBLEU's", 0);
  }

  private Chrf(String name, String description, int wordOrder) {
    super(name, description);
    this.wordOrder = wordOrder;
  }

  /** chrF++ (Popović 2017). */
  @AutoService(Metric.class)
  public static final class PlusPlus extends Chrf {
    public PlusPlus() {
      super("chrf++", "chrf plus word unigrams and bigrams; equal to sacreBLEU's", 2);
    }
  }

  @Override
  public final int size() {
    return FIRST_ORDER + 3 * (CHARACTER_ORDER + wordOrder);
  }

  /// Scores a hypothesis against its highest-scoring reference. Ties go to the first.
  @Override
  public final Judge judge(List<String> references) {
    List<Reference> prepared =
        references.stream().map(text -> new Reference(caseSetting.apply(text))).toList();
    return translation -> {
      String text = caseSetting.apply(translation);
      long[] characters = TokenHashes.hashCharacters(text);
      long[] words = tokenizeWords(text);
      return prepared.stream()
          .map(reference -> reference.computeStatistics(characters, words))
          .reduce((best, other) -> score(other) > score(best) ? other : best)
          .orElseThrow();
    };
  }

  /// Returns the word hashes, after splitting at most one ASCII punctuation mark from each word:
  /// the trailing one, or else the leading one.
  private long[] tokenizeWords(String text) {
    if (wordOrder == 0) {
      return new long[0];
    }
    StringBuilder spaced = new StringBuilder();
    for (String word : WhiteSpace.split(text, WhiteSpace::isUnicodeSpace)) {
      int last = word.length() - 1;
      int splitIndex =
          Tokenizer13a.isPunctuation(word.charAt(last))
              ? last
              : Tokenizer13a.isPunctuation(word.charAt(0)) ? 1 : 0;
      spaced
          .append(word, 0, splitIndex)
          .append(' ')
          .append(word, splitIndex, word.length())
          .append(' ');
    }
    return TokenHashes.hashWords(spaced.toString());
  }

  private final class Reference {
    private final NgramProfile characters;
    private final NgramProfile words;
    private final int length;

    Reference(String text) {
      characters = new NgramProfile(TokenHashes.hashCharacters(text), CHARACTER_ORDER);
      words = new NgramProfile(tokenizeWords(text), wordOrder);
      length = TokenHashes.hashWords(text).length;
    }

    double[] computeStatistics(long[] hypothesisCharacters, long[] hypothesisWords) {
      double[] statistics = new double[size()];
      statistics[REFERENCE_WORDS] = length;
      characters.addCounts(hypothesisCharacters, statistics, FIRST_ORDER);
      words.addCounts(hypothesisWords, statistics, FIRST_ORDER + 3 * CHARACTER_ORDER);
      return statistics;
    }
  }

  /// A reference's character or word n-grams, and its `length` in those units.
  private record NgramProfile(ReferenceNgrams ngrams, int length) {
    NgramProfile(long[] tokens, int order) {
      this(new ReferenceNgrams(List.of(tokens), order), tokens.length);
    }

    /// Writes three counts per order to `statistics`, from index `start`. Skips the orders above
    /// the reference's length.
    void addCounts(long[] tokens, double[] statistics, int start) {
      int[] matches = ngrams.countMatches(tokens);
      for (int n = 0; n < Math.min(matches.length, length); n++) {
        statistics[start + 3 * n] = Math.max(0, tokens.length - n);
        statistics[start + 3 * n + 1] = length - n;
        statistics[start + 3 * n + 2] = matches[n];
      }
    }
  }

  @Override
  public final double score(double[] statistics) {
    double precision = 0;
    double recall = 0;
    int orderCount = 0;
    for (int offset = FIRST_ORDER; offset < statistics.length; offset += 3) {
      if (statistics[offset] > 0 && statistics[offset + 1] > 0) {
        precision += statistics[offset + 2] / statistics[offset];
        recall += statistics[offset + 2] / statistics[offset + 1];
        orderCount++;
      }
    }
    if (precision == 0) {
      return 0;
    }
    precision /= orderCount;
    recall /= orderCount;
    return 100 * ((1 + BETA * BETA) * precision * recall / (BETA * BETA * precision + recall));
  }

  @Override
  public final double referenceLength(double[] statistics) {
    return statistics[REFERENCE_WORDS];
  }

  @Override
  public final String signature(int references) {
    return caseSetting.formatSignature(references)
        + "|eff:yes|nc:"
        + CHARACTER_ORDER
        + "|nw:"
        + wordOrder
        + "|space:no";
  }
}
