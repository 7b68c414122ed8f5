package org.tolkmt.lm.estimation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.tolkmt.api.CountOfCounts;
import org.tolkmt.api.lm.Smoothing;
import org.tolkmt.lm.ngram.Block;
import org.tolkmt.lm.ngram.Block.Column;
import org.tolkmt.lm.ngram.Log10;
import org.tolkmt.lm.ngram.WordIds;

/// Computes the probabilities and back-off weights of counted n-grams, from the lowest order up.
public final class NgramEstimator {
  private final List<Smoothing.Estimator> estimators = new ArrayList<>();
  private final int predictedWordCount;
  private final double[] unigrams;
  private final float[] log10Unigrams;

  /// `wordCounts` holds the adjusted count of each word id.
  public NgramEstimator(
      int[] wordCounts, NgramStatistics statistics, int order, Smoothing smoothing) {
    CountOfCounts unigramCountOfCounts = new CountOfCounts();
    Arrays.stream(wordCounts).forEach(unigramCountOfCounts::add);
    for (int n = 1; n <= order; n++) {
      estimators.add(
          smoothing.estimator(n, n == 1 ? unigramCountOfCounts : statistics.countOfCounts(n)));
    }
    // <s> is never predicted, so it is excluded from the unigram distribution.
    predictedWordCount = wordCounts.length - 1;
    Level level =
        new Level(wordCounts, new int[wordCounts.length], new double[] {1.0 / predictedWordCount});
    estimators.get(0).estimate(level.selectRange(WordIds.START + 1, wordCounts.length));
    unigrams = level.probabilities;
    log10Unigrams = level.log10Probabilities();
    log10Unigrams[WordIds.START] = 0;
  }

  public float[] log10Unigrams() {
    return log10Unigrams;
  }

  public void estimate(Block block) {
    double[] lowerOrder = unigrams;
    for (int n = 2; n <= estimators.size(); n++) {
      Level level =
          new Level(
              block.getInts(n, Column.ADJUSTED_COUNT), block.getInts(n, Column.SUFFIX), lowerOrder);
      int[] first = block.getInts(n, Column.FIRST_NGRAM);
      float[] backoffs = new float[block.contextCount(n)];
      for (int context = 0; context < backoffs.length; context++) {
        if (first[context] < first[context + 1]) {
          backoffs[context] =
              Log10.of(
                  estimators
                      .get(n - 1)
                      .estimate(level.selectRange(first[context], first[context + 1])));
        }
      }
      block.put(n, Column.LOG10_BACKOFF, backoffs);
      block.put(n, Column.LOG10_PROBABILITY, level.log10Probabilities());
      lowerOrder = level.probabilities;
    }
  }

  /// The n-grams of one order, with a movable view of those that share a context.
  private final class Level implements Smoothing.Followers {
    final double[] probabilities;
    private final int[] counts;
    private final int[] suffixes;
    private final double[] lowerOrder;
    private int first;
    private int end;
    private long total;

    Level(int[] counts, int[] suffixes, double[] lowerOrder) {
      this.counts = counts;
      this.suffixes = suffixes;
      this.lowerOrder = lowerOrder;
      probabilities = new double[counts.length];
    }

    Level selectRange(int first, int end) {
      this.first = first;
      this.end = end;
      total = 0;
      for (int ngram = first; ngram < end; ngram++) {
        total += counts[ngram];
      }
      return this;
    }

    float[] log10Probabilities() {
      float[] log10s = new float[probabilities.length];
      for (int ngram = 0; ngram < log10s.length; ngram++) {
        // Rounding must not give a probability above 1, which ARPA readers reject.
        log10s[ngram] = Math.min(0, Log10.of(probabilities[ngram]));
      }
      return log10s;
    }

    @Override
    public int size() {
      return end - first;
    }

    @Override
    public int count(int follower) {
      return counts[first + follower];
    }

    @Override
    public long total() {
      return total;
    }

    @Override
    public int vocabularySize() {
      return predictedWordCount;
    }

    @Override
    public double lowerOrder(int follower) {
      return lowerOrder[suffixes[first + follower]];
    }

    @Override
    public void setProbability(int follower, double probability) {
      probabilities[first + follower] = probability;
    }
  }
}
