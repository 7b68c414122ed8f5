package org.tolkmt.tuning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.tune.CandidatePool;
import org.tolkmt.api.tune.Metric;
import org.tolkmt.api.tune.Tuner;
import org.tolkmt.core.Plugins;

class TunersTest {
  private static final double[] TRUE_WEIGHTS = {1, -2, 0.5, 0};

  /** The statistics are a sentence's quality and 1, and the score is the mean quality. */
  private static final class MeanQuality extends AbstractComponent implements Metric {
    MeanQuality() {
      super("quality", "");
    }

    @Override
    public int size() {
      return 2;
    }

    @Override
    public Judge judge(List<String> references) {
      throw new UnsupportedOperationException();
    }

    @Override
    public double score(double[] statistics) {
      return 100 * statistics[0] / statistics[1];
    }

    @Override
    public double referenceLength(double[] statistics) {
      return statistics[1];
    }

    @Override
    public String signature(int references) {
      return "";
    }
  }

  /** A candidate's quality is its score under the true weights. */
  private record Sentence(List<double[]> features) implements CandidatePool.Candidates {
    @Override
    public int size() {
      return features.size();
    }

    @Override
    public double score(int candidate, double[] weights) {
      return IntStream.range(0, weights.length)
          .mapToDouble(i -> weights[i] * features.get(candidate)[i])
          .sum();
    }

    @Override
    public void addFeatures(int candidate, double scale, double[] sum) {
      Arrays.setAll(sum, i -> sum[i] + scale * features.get(candidate)[i]);
    }

    @Override
    public void addStatistics(int candidate, double[] sum) {
      sum[0] += score(candidate, TRUE_WEIGHTS);
      sum[1]++;
    }
  }

  private record Pool(Metric metric, List<Sentence> sentences) implements CandidatePool {
    @Override
    public int size() {
      return sentences.size();
    }

    @Override
    public int getDenseSize() {
      return TRUE_WEIGHTS.length;
    }

    @Override
    public Candidates get(int sentence) {
      return sentences.get(sentence);
    }
  }

  private static Pool generatePool(int sentenceCount, Random random) {
    return new Pool(
        new MeanQuality(),
        Stream.generate(() ->
                new Sentence(
                    Stream.generate(
                            () -> random.doubles(4).map(x -> Math.rint(8 * x) / 8).toArray())
                        .limit(20)
                        .toList()))
            .limit(sentenceCount)
            .toList());
  }

  @Test
  void lineSearchIsAtLeastAsGoodAsGridSearch() {
    Random random = new Random(2);
    for (int trial = 0; trial < 40; trial++) {
      FlatPool flatPool = new FlatPool(generatePool(5, random));
      double[] start = random.doubles(4, -1, 1).toArray();
      double[] direction =
          trial % 2 == 0 ? new double[] {0, 1, 0, 0} : random.doubles(4, -1, 1).toArray();
      LineSearch search = new LineSearch(flatPool, start);
      search.optimizeAlong(new SearchDirection(flatPool, direction));
      assertThat(flatPool.pool().evaluate(search.weights()))
          .isCloseTo(search.quality(), within(1e-9));
      for (int k = -500; k <= 500; k++) {
        double stepSize = k / 50.0;
        assertThat(
                flatPool
                    .pool()
                    .evaluate(
                        IntStream.range(0, 4)
                            .mapToDouble(i -> start[i] + stepSize * direction[i])
                            .toArray()))
            .isLessThan(search.quality() + 1e-6);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"mira", "mert", "pro"})
  void recoversTrueWeightsAtAnyThreadCount(String name) {
    Tuner tuner = Plugins.defaultContext().registry().get(Tuner.class, name);
    Pool pool = generatePool(100, new Random(1));
    double[] start = {0.1, 0.1, 0.1, 0.1};
    double[] tuned = tuner.optimize(pool, start, Plugins.defaultContext().withThreads(1));
    assertThat(pool.evaluate(start)).isLessThan(0);
    assertThat(pool.evaluate(tuned)).isCloseTo(pool.evaluate(TRUE_WEIGHTS), withinPercentage(2));
    assertThat(tuner.optimize(pool, start, Plugins.defaultContext().withThreads(4)))
        .isEqualTo(tuned);
  }
}
