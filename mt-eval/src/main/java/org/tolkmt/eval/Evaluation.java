package org.tolkmt.eval;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.tolkmt.api.Context;
import org.tolkmt.api.tune.Metric;
import org.tolkmt.core.Parallel;
import org.tolkmt.core.Shards;

/// Scores several systems on one test set with one metric. Computes confidence intervals and
/// p-values by paired bootstrap resampling (Koehn 2004).
public final class Evaluation {
  /// The significance level: a lower p-value is marked as significant.
  public static final double SIGNIFICANCE_LEVEL = 0.05;

  /** Explains the text of {@link #format}. */
  public static final String LEGEND =
      "± gives the 95% interval. p is against the first system, and * marks p < 0.05.";

  private static final int SAMPLE_COUNT = 1000;
  private static final int SHARD_LINES = 64;

  private final Metric metric;
  private final Context context;
  private final int lineCount;

  /// For each system, the sufficient statistics of all lines, concatenated.
  private final double[][] statistics;

  /// A system's bootstrap result.
  ///
  /// @param margin half the width of its 95% confidence interval
  /// @param p the p-value of its difference from the first system; 1 for that system
  public record Significance(double margin, double p) {}

  /// Computes the sufficient statistics. Each list in `systems` and `references` has one line per
  /// sentence. The target language is unknown, unless `metric` comes from [Metric#forTarget].
  public Evaluation(
      Metric metric, List<List<String>> systems, List<List<String>> references, Context context) {
    systems.forEach(system -> Metric.requireEqualLengths(system, references));
    Metric resolved = metric.forTarget(Locale.ROOT, references);
    this.metric = resolved;
    this.context = context;
    int size = resolved.size();
    Shards shards = new Shards(references.get(0).size(), SHARD_LINES);
    double[][] systemStatistics =
        new double[systems.size()][Math.multiplyExact(shards.itemCount(), size)];
    Parallel.forEach(
        context.threads(),
        shards.getCount(),
        shard -> {
          for (int line = shards.getStart(shard); line < shards.getEnd(shard); line++) {
            Metric.Judge judge = resolved.judge(references, line);
            for (int system = 0; system < systems.size(); system++) {
              System.arraycopy(
                  judge.statistics(systems.get(system).get(line)),
                  0,
                  systemStatistics[system],
                  line * size,
                  size);
            }
          }
        });
    lineCount = shards.itemCount();
    statistics = systemStatistics;
  }

  /// Formats a table cell as `score ± margin`.
  public static String format(double score, double margin) {
    return String.format(Locale.ROOT, "%.2f ± %.2f", score, margin);
  }

  /// Formats a table cell as `score ± margin (p = ...)`, with `*` if `p` is significant.
  public static String format(double score, double margin, double p) {
    return format(score, margin)
        + String.format(Locale.ROOT, " (p = %.3f)%s", p, p < SIGNIFICANCE_LEVEL ? "*" : "");
  }

  public double score(int system) {
    return score(system, IntStream.range(0, lineCount).toArray());
  }

  /// Returns each line's score under [Metric#forSentences].
  public double[] computeSentenceScores(int system) {
    Metric variant = metric.forSentences();
    return IntStream.range(0, lineCount)
        .mapToDouble(line -> variant.score(sumStatistics(system, new int[] {line})))
        .toArray();
  }

  /// Returns each system's bootstrap result. The samples depend on the context's seed.
  public List<Significance> computeSignificance() {
    return computeSignificance(1);
  }

  /// Returns the bootstrap result of each group of `runs` consecutive systems, which differ only in
  /// their seeds. A group's score is the mean of its runs (Clark et al. 2011).
  public List<Significance> computeSignificance(int runs) {
    long[] seeds = new SplittableRandom(context.seed()).longs(SAMPLE_COUNT).toArray();
    List<double[]> samples =
        Parallel.map(
            context.threads(),
            SAMPLE_COUNT,
            sample -> {
              int[] sampledLines =
                  new SplittableRandom(seeds[sample])
                      .ints(lineCount, 0, Math.max(1, lineCount))
                      .toArray();
              return computeMeans(runs, sampledLines);
            });
    double[] observed = computeMeans(runs, IntStream.range(0, lineCount).toArray());
    return IntStream.range(0, observed.length)
        .mapToObj(system ->
            computeSignificance(system, samples, Math.abs(observed[system] - observed[0])))
        .toList();
  }

  /// Returns the mean score on `lineIndices` of each group of `runs` consecutive systems.
  public double[] computeMeans(int runs, int[] lineIndices) {
    double[] means = new double[statistics.length / runs];
    for (int text = 0; text < statistics.length; text++) {
      means[text / runs] += score(text, lineIndices) / runs;
    }
    return means;
  }

  private static Significance computeSignificance(
      int system, List<double[]> samples, double observed) {
    double[] scores = samples.stream().mapToDouble(sample -> sample[system]).sorted().toArray();
    int tail = SAMPLE_COUNT / 40;
    // As in sacreBLEU, the absolute differences are centered to model the null hypothesis.
    double[] differences =
        samples.stream().mapToDouble(sample -> Math.abs(sample[system] - sample[0])).toArray();
    double mean = Arrays.stream(differences).average().orElseThrow();

    long extremeCount =
        Arrays.stream(differences).filter(difference -> difference - mean >= observed).count();
    return new Significance(
        (scores[SAMPLE_COUNT - 1 - tail] - scores[tail]) / 2,
        (extremeCount + 1.0) / (SAMPLE_COUNT + 1));
  }

  private double score(int system, int[] lineIndices) {
    return metric.score(sumStatistics(system, lineIndices));
  }

  private double[] sumStatistics(int system, int[] lineIndices) {
    double[] total = new double[metric.size()];
    for (int line : lineIndices) {
      for (int i = 0; i < total.length; i++) {
        total[i] += statistics[system][line * total.length + i];
      }
    }
    return total;
  }
}
