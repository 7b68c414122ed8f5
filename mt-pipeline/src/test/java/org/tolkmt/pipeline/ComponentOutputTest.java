package org.tolkmt.pipeline;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.Component;
import org.tolkmt.api.Context;
import org.tolkmt.api.Registry;
import org.tolkmt.api.Setting;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.align.Aligner;
import org.tolkmt.api.align.Alignments;
import org.tolkmt.api.align.Link;
import org.tolkmt.api.align.Symmetrizer;
import org.tolkmt.api.decode.Feature;
import org.tolkmt.api.decode.FeatureProvider;
import org.tolkmt.api.decode.LinearRescorer;
import org.tolkmt.api.decode.PhraseFeature;
import org.tolkmt.api.decode.PhrasePair;
import org.tolkmt.api.decode.Scores;
import org.tolkmt.api.text.Corpus;
import org.tolkmt.api.tune.Tuner;

/** Invalid results of plugins give errors that name the plugin. */
class ComponentOutputTest {
  @TempDir Path directory;

  private static final class FixedAligner extends AbstractComponent implements Aligner {
    private final Alignments alignments;

    FixedAligner(Alignments alignments) {
      super("fixed", "returns fixed links");
      this.alignments = alignments;
    }

    @Override
    public Directions align(Corpus source, Corpus target, Context context) {
      return new Directions(Alignments.NONE, alignments);
    }
  }

  private static final class OutOfRangeSymmetrizer extends AbstractComponent
      implements Symmetrizer {
    OutOfRangeSymmetrizer() {
      super("off-by-one", "returns an invalid link");
    }

    @Override
    public int[] symmetrize(int[] forward, int[] reverse, int sourceLength, int targetLength) {
      return new int[] {Link.of(sourceLength, 0)};
    }
  }

  private static final class NanFeature extends AbstractComponent
      implements FeatureProvider, PhraseFeature {
    NanFeature() {
      super("nan", "returns NaN");
    }

    @Override
    public Feature load(Stored stored) {
      return this;
    }

    @Override
    public float[] initialWeights() {
      return new float[] {1};
    }

    @Override
    public void score(PhrasePair pair, Scores out) {
      out.add(0, Float.NaN);
    }
  }

  private static final class ConstantRescorer extends AbstractComponent implements LinearRescorer {
    private final Setting<String> weights = text("weights", "1", ".*", "a number", "the weight");
    private final Setting<String> value = text("value", "1", ".*", "a number", "the value");

    ConstantRescorer() {
      super("constant", "gives all translations one value");
    }

    @Override
    public int candidates() {
      return 2;
    }

    @Override
    public Setting<String> weights() {
      return weights;
    }

    @Override
    public Valuer valuer(Registry registry) {
      return (source, translations, scores) ->
          translations.stream()
              .map(translation -> new float[] {Float.parseFloat(value.get())})
              .toArray(float[][]::new);
    }
  }

  private static Trainer createTrainer(Supplier<? extends Component> plugin) {
    return TranslationSystem.trainer("fr", "en")
        .train(new ParallelText(List.of("un chat", "un chien noir"), List.of("a cat", "a dog")))
        .preset("classic")
        .use(Tuner.class, "none")
        .context(TestRegistry.createContext(plugin));
  }

  private void trainWithAlignments(Alignments alignments) {
    createTrainer(() -> new FixedAligner(alignments)).use(Aligner.class, "fixed").into(directory);
  }

  @ParameterizedTest
  @CsvSource({"1, 2", "3, 1"})
  void anOutOfRangeLinkNamesTheAlignerAndThePair(int source, int target) {
    assertThatThrownBy(
            () -> trainWithAlignments(pair -> new int[] {pair == 0 ? 0 : Link.of(source, target)}))
        .isInstanceOf(TolkException.class)
        .hasMessageContainingAll(
            "pair 2", "un chien noir", "aligner 'fixed'", source + "-" + target, "3 source and 2");
  }

  @Test
  void missingAndUnsortedAlignmentsNameTheAligner() {
    int[][] oneAlignment = {{Link.of(1, 1)}};
    assertThatThrownBy(() -> trainWithAlignments(pair -> oneAlignment[pair]))
        .hasMessageContainingAll("pair 2", "aligner 'fixed'", "each of 2 pairs");
    assertThatThrownBy(() -> trainWithAlignments(pair -> new int[] {Link.of(1, 0), Link.of(0, 1)}))
        .hasMessageContainingAll("pair 1", "aligner 'fixed'", "0-1 after 1-0");
  }

  @Test
  void anOutOfRangeLinkNamesTheSymmetrizer() {
    Trainer trainer =
        createTrainer(OutOfRangeSymmetrizer::new).use(Symmetrizer.class, "off-by-one");
    assertThatThrownBy(() -> trainer.into(directory))
        .hasMessageContainingAll("pair 1", "symmetrizer 'off-by-one'", "2-0");
  }

  @Test
  void aNanValueInTuningNamesTheFeature() {
    Trainer trainer =
        createTrainer(NanFeature::new)
            .feature("nan")
            .use(Tuner.class, "mira")
            .tune(new ParallelText(List.of("chat"), List.of("cat")));
    assertThatThrownBy(() -> trainer.into(directory))
        .isInstanceOf(TolkException.class)
        .hasMessageContainingAll("feature 'nan'", "NaN");
  }

  @Test
  void aNanScoreNamesTheRescorerInTranslationAndTuning() {
    TranslationSystem system = createTrainer(ConstantRescorer::new).into(directory);
    assertThatThrownBy(() -> system.withRescorer("constant:value=NaN").translate("un chat"))
        .hasMessageContainingAll("rescorer 'constant'", "NaN");
    Retuner retuner =
        TranslationSystem.retuner(directory)
            .context(TestRegistry.createContext(ConstantRescorer::new))
            .rescorer("constant:value=NaN");
    assertThatThrownBy(() -> retuner.tune(ToyLanguage.generateText(3, 1)))
        .hasMessageContainingAll("rescorer 'constant'", "NaN");
  }
}
