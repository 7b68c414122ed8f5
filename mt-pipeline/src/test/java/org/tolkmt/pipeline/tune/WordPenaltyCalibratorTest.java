package org.tolkmt.pipeline.tune;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.Context;
import org.tolkmt.api.decode.LogLinearModel;
import org.tolkmt.api.search.Decoder;
import org.tolkmt.api.search.Explanation;
import org.tolkmt.api.search.FeatureVector;
import org.tolkmt.api.search.Hypothesis;
import org.tolkmt.api.search.Search;
import org.tolkmt.api.tune.Metric;
import org.tolkmt.core.Plugins;
import org.tolkmt.core.store.ResourceArena;
import org.tolkmt.core.tune.NBestPool;
import org.tolkmt.core.tune.WeightSpace;
import org.tolkmt.pipeline.TestRegistry;
import org.tolkmt.pipeline.ToyLanguage;
import org.tolkmt.pipeline.Translation;
import org.tolkmt.pipeline.model.ModelToml;
import org.tolkmt.pipeline.translate.LineTranslator;

class WordPenaltyCalibratorTest {
  private static final List<String> SOURCE = List.of("chat");
  private static final int MIN_LENGTH = 50;
  private static final int MAX_LENGTH = 150;

  @TempDir static Path modelDirectory;
  private static LineTranslator translator;
  private static WeightSpace space;
  private static int penaltyIndex;

  private final NBestPool pool =
      new NBestPool(
          Plugins.defaultContext().registry().get(Metric.class, "bleu"), List.of(SOURCE), space);
  private final WordPenaltyCalibrator calibrator =
      new WordPenaltyCalibrator(translator, SOURCE, pool, 1);

  /** Outputs 100 - 1000 w words, where w is the word penalty's weight. */
  private static final class LinearLengthSearch extends AbstractComponent
      implements Search<LogLinearModel> {
    LinearLengthSearch() {
      super("linear-length", "the length is linear in the word penalty");
    }

    @Override
    public Class<LogLinearModel> getModelType() {
      return LogLinearModel.class;
    }

    @Override
    public Decoder createDecoder(LogLinearModel model) {
      int offset = getPenaltyOffset(model);
      int length =
          Math.clamp(
              Math.round(100 - 1000 * model.weights().dense()[offset]), MIN_LENGTH, MAX_LENGTH);
      FeatureVector values = model.getSchema().createZeroVector();
      values.dense()[offset] = -length;
      Hypothesis hypothesis =
          new Hypothesis(
              Collections.nCopies(length, "cat"),
              new int[0],
              List.of(),
              values,
              0,
              _ -> new Explanation(List.of(), List.of()));
      return (inputs, _) -> Collections.nCopies(inputs.size(), List.of(hypothesis));
    }
  }

  private static int getPenaltyOffset(LogLinearModel model) {
    return model.terms().stream()
        .filter(term -> term.name().equals("word-penalty"))
        .findFirst()
        .orElseThrow()
        .offset();
  }

  @BeforeAll
  static void trainModel() {
    Context context = TestRegistry.createContext(LinearLengthSearch::new);
    ToyLanguage.createUntunedTrainer()
        .preset("classic")
        .context(context)
        .use(Search.class, "linear-length")
        .into(modelDirectory)
        .close();
    translator =
        LineTranslator.open(
            modelDirectory,
            ModelToml.read(modelDirectory),
            context.registry(),
            new ResourceArena());
    LogLinearModel model = translator.model().features().asLogLinear().orElseThrow();
    space = new WeightSpace(model.getSchema(), model.weights());
    penaltyIndex = getPenaltyOffset(model);
  }

  private static double[] createWeights(double wordPenalty) {
    double[] weights = space.toPoint(translator.model().features().weights());
    weights[penaltyIndex] = wordPenalty;
    return weights;
  }

  private void addCandidate(double wordPenalty) {
    Translation translation =
        translator
            .withWeights(space.toWeights(createWeights(wordPenalty)))
            .translateBatch(SOURCE, 1)
            .getFirst()
            .getFirst();
    pool.addCandidates(0, List.of(translation.text()), List.of(translation.features()));
  }

  @ParameterizedTest
  @ValueSource(doubles = {-0.03, 0.03})
  void onlyTheWordPenaltyMovesUntilTheLengthIsAsPredicted(double wordPenalty) {
    addCandidate(0);
    double[] corrected = calibrator.calibrate(createWeights(0), createWeights(wordPenalty));
    assertThat(corrected[penaltyIndex]).isCloseTo(0, within(0.0015));
    assertThat(corrected).isEqualTo(createWeights(corrected[penaltyIndex]));
  }

  @Test
  void upToTwiceThePredictedChangeIsAccepted() {
    addCandidate(0);
    addCandidate(-0.01);
    // The pool predicts 110 words instead of 100, and the search gives 118.
    assertThat(calibrator.calibrate(createWeights(0), createWeights(-0.018)))
        .isEqualTo(createWeights(-0.018));
    assertThat(calibrator.calibrate(createWeights(0), createWeights(-0.04))[penaltyIndex])
        .isBetween(-0.022, -0.009);
  }

  @Test
  void weightsAreUnchangedIfNoFeatureDeclaresAWordPenalty(@TempDir Path directory) {
    ToyLanguage.createUntunedTrainer()
        .preset("classic")
        .withoutFeature("word-penalty")
        .into(directory)
        .close();
    LineTranslator withoutPenalty =
        LineTranslator.open(
            directory,
            ModelToml.read(directory),
            Plugins.defaultContext().registry(),
            new ResourceArena());
    double[] proposed = createWeights(0.03);
    assertThat(
            new WordPenaltyCalibrator(withoutPenalty, SOURCE, pool, 1)
                .calibrate(createWeights(0), proposed))
        .isSameAs(proposed);
  }
}
