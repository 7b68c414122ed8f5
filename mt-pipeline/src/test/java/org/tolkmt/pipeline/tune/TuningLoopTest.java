package org.tolkmt.pipeline.tune;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.Context;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.tune.CandidatePool;
import org.tolkmt.api.tune.Metric;
import org.tolkmt.api.tune.Tuner;
import org.tolkmt.core.Plugins;
import org.tolkmt.core.store.ResourceArena;
import org.tolkmt.core.tune.WeightSpace;
import org.tolkmt.pipeline.ParallelText;
import org.tolkmt.pipeline.ToyLanguage;
import org.tolkmt.pipeline.model.ModelToml;
import org.tolkmt.pipeline.translate.LineTranslator;

class TuningLoopTest {
  private static final ParallelText DEVELOPMENT = ToyLanguage.generateText(3, 2);
  private static final Context CONTEXT = Plugins.defaultContext().withThreads(1);

  @TempDir static Path modelDirectory;
  private static LineTranslator translator;

  private static final class RecordingTuner extends AbstractComponent implements Tuner {
    final List<double[]> starts = new ArrayList<>();
    final List<Long> seeds = new ArrayList<>();
    private final UnaryOperator<double[]> update;

    RecordingTuner(UnaryOperator<double[]> update) {
      super("recording", "applies a fixed update");
      this.update = update;
    }

    @Override
    public double[] optimize(CandidatePool pool, double[] start, Context context) {
      starts.add(start.clone());
      seeds.add(context.seed());
      return update.apply(start.clone());
    }
  }

  /** Gives round i + 1 the score at index i, and later rounds the last score. */
  private static final class ScriptedMetric extends AbstractComponent implements Metric {
    double[] statistics = {1};
    private final RecordingTuner tuner;
    private final double[] scores;

    ScriptedMetric(RecordingTuner tuner, double... scores) {
      super("scripted", "returns a fixed score for each round");
      this.tuner = tuner;
      this.scores = scores;
    }

    @Override
    public int size() {
      return 1;
    }

    @Override
    public Judge judge(List<String> references) {
      return translation -> statistics;
    }

    @Override
    public double score(double[] total) {
      return scores[Math.min(tuner.starts.size(), scores.length - 1)];
    }

    @Override
    public double referenceLength(double[] total) {
      return 1;
    }
  }

  private final RecordingTuner tuner =
      new RecordingTuner(weights -> {
        weights[0] += 0.01;
        return weights;
      });

  @BeforeAll
  static void trainModel() {
    ToyLanguage.createUntunedTrainer().preset("classic").into(modelDirectory).close();
    translator =
        LineTranslator.open(
            modelDirectory,
            ModelToml.read(modelDirectory),
            CONTEXT.registry(),
            new ResourceArena());
  }

  private static TuningLoop.Result runLoop(RecordingTuner tuner, double... scores) {
    return new TuningLoop(translator, DEVELOPMENT, new ScriptedMetric(tuner, scores), CONTEXT)
        .run(tuner);
  }

  @Test
  void stopsAfterThreeRoundsWithoutGainAndReturnsTheBestRound() {
    TuningLoop.Result result = runLoop(tuner, 30, 31, 30.5, 30.9, 30.2, 99);
    assertThat(result.rounds()).containsExactly(30.0, 31.0, 30.5, 30.9, 30.2);
    assertThat(result.score()).isEqualTo(31);
    assertThat(
            new WeightSpace(translator.model().features().schema(), result.weights())
                .toPoint(result.weights()))
        .containsExactly(tuner.starts.get(1), within(1e-6));
    assertThat(tuner.seeds).doesNotHaveDuplicates();
  }

  @Test
  void keepsTheInitialWeightsIfNoRoundIsBetter() {
    assertThat(runLoop(tuner, 30, 29.5).weights())
        .isSameAs(translator.model().features().weights());
  }

  @Test
  void restartsFromTheBestWeightsOnlyAfterALargeLoss() {
    runLoop(tuner, 30, 29.5, 10);
    assertThat(tuner.starts.get(1)).isNotEqualTo(tuner.starts.get(0));
    assertThat(tuner.starts.get(2)).isEqualTo(tuner.starts.get(0));
  }

  @ParameterizedTest
  @CsvSource({"0.1, 10", "1, 25"})
  void theRoundLimitDependsOnTheGain(double gainPerRound, int expectedRoundCount) {
    double[] scores = IntStream.range(0, 40).mapToDouble(i -> 30 + i * gainPerRound).toArray();
    assertThat(runLoop(tuner, scores).rounds()).hasSize(expectedRoundCount);
  }

  @ParameterizedTest
  @ValueSource(doubles = {Double.NaN, Double.NEGATIVE_INFINITY})
  void aNonFiniteWeightOrScoreNamesItsComponent(double value) {
    RecordingTuner faulty =
        new RecordingTuner(weights -> {
          weights[2] = value;
          return weights;
        });
    assertThatThrownBy(() -> runLoop(faulty, 30))
        .isInstanceOf(TolkException.class)
        .hasMessageContainingAll("tuner 'recording'", value + " at index 2");
    assertThatThrownBy(() -> runLoop(tuner, value))
        .hasMessageContainingAll("metric 'scripted'", "score " + value);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 50})
  void anArrayOfTheWrongLengthNamesItsComponent(int length) {
    RecordingTuner faulty = new RecordingTuner(weights -> Arrays.copyOf(weights, length));
    assertThatThrownBy(() -> runLoop(faulty, 30))
        .hasMessage("the tuner 'recording' returned " + length + " weights; expected 14");
    ScriptedMetric metric = new ScriptedMetric(tuner, 30);
    metric.statistics = new double[length];
    assertThatThrownBy(() -> new TuningLoop(translator, DEVELOPMENT, metric, CONTEXT).run(tuner))
        .hasMessageContainingAll("pair 1", "metric 'scripted'", length + " statistics");
  }
}
