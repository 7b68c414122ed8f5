package org.tolkmt.neural;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorOptional;
import org.bytedeco.pytorch.global.torch;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.tolkmt.api.Context;
import org.tolkmt.api.Progress;
import org.tolkmt.api.Registry;
import org.tolkmt.api.Spec;
import org.tolkmt.api.decode.Engine;
import org.tolkmt.api.decode.Rescorer;
import org.tolkmt.api.text.Tokenizer;
import org.tolkmt.api.tune.Tuner;
import org.tolkmt.core.Plugins;
import org.tolkmt.core.corpus.WhiteSpace;
import org.tolkmt.neural.network.Embedding;
import org.tolkmt.neural.network.Parameters;
import org.tolkmt.neural.network.Torch;
import org.tolkmt.pipeline.Constraints;
import org.tolkmt.pipeline.Glossary;
import org.tolkmt.pipeline.ParallelText;
import org.tolkmt.pipeline.Trainer;
import org.tolkmt.pipeline.Translation;
import org.tolkmt.pipeline.TranslationSystem;
import org.tolkmt.testkit.Corpora;
import org.tolkmt.testkit.EngineContract;

/// The toy task maps each word `sN` to `tN`, and swaps the first two words.
class NeuralTest {
  static final List<String> ENGINES =
      List.of(
          "rnn:width=64", "attention:width=48", "transformer:layers=2,width=32,inner=64,heads=2");

  private static final String HYPERPARAMETERS =
      ",updates=400,batch=400,warm-up=30,rate=0.01,dropout=0.05,checkpoint=50";
  private static final ParallelText TEST_SET = generateCorpus(60, 3);

  @TempDir static Path modelsDirectory;
  @TempDir Path directory;

  @Nested
  class TheEngines extends EngineContract {
    TheEngines() {
      super(
          ENGINES.stream()
              .map(engine -> engine + ",updates=4,checkpoint=2")
              .toArray(String[]::new));
    }
  }

  private static ParallelText generateCorpus(int size, long seed) {
    List<String> source = Corpora.generateLines(new Random(seed), size, "s", 8, 4);
    return new ParallelText(
        source,
        source.stream()
            .map(line -> line.replaceFirst("^(\\S+) (\\S+)", "$2 $1").replace('s', 't'))
            .toList());
  }

  private static Trainer createTrainer(String engine) {
    return TranslationSystem.trainer("src", "tgt")
        .use(Tokenizer.class, "none")
        .use(Engine.class, engine)
        .train(generateCorpus(3000, 1))
        .tune(generateCorpus(50, 2));
  }

  private static Path trainModel(String engine) {
    Path model = modelsDirectory.resolve(Spec.parse(engine).name());
    createTrainer(engine + HYPERPARAMETERS).into(model).close();
    return model;
  }

  private static TranslationSystem loadTransformer() {
    return TranslationSystem.load(trainModel(ENGINES.get(2)));
  }

  private static List<String> getTexts(List<Translation> translations) {
    return translations.stream().map(Translation::text).toList();
  }

  private static long countCorrect(TranslationSystem system) {
    List<String> actual = getTexts(system.translate(TEST_SET.source()));
    return IntStream.range(0, TEST_SET.size())
        .filter(k -> actual.get(k).equals(TEST_SET.target().get(k)))
        .count();
  }

  @ParameterizedTest
  @FieldSource("ENGINES")
  void learnsTaskAndCopiedModelGivesSameOutput(String engine) throws IOException {
    TranslationSystem system = TranslationSystem.load(trainModel(engine));
    assertThat(countCorrect(system)).isGreaterThan(TEST_SET.size() * 9L / 10);
    PathUtils.copyDirectory(trainModel(engine), directory.resolve("copy"));
    assertThat(TranslationSystem.load(directory.resolve("copy")).translate(TEST_SET.source()))
        .extracting(each -> each.text() + each.score())
        .isEqualTo(
            system.translate(TEST_SET.source()).stream()
                .map(each -> each.text() + each.score())
                .toList());
  }

  /// The search decodes incrementally with a cache; scoring decodes whole translations without one.
  @ParameterizedTest
  @FieldSource("ENGINES")
  void cachedAndUncachedDecodingAgree(String engine) {
    TranslationSystem system = TranslationSystem.load(trainModel(engine));
    NeuralModel model = (NeuralModel) system.browser().getModel();
    for (String line : TEST_SET.source().subList(0, 10)) {
      List<Translation> best =
          system.withSearch(Spec.parse("neural:length-penalty=0")).translate(line, 6);
      double[] uncached =
          model.computeLogProbabilities(
              system.browser().prepareSource(line),
              best.stream().map(each -> each.sentences().get(0).tokens()).toList());
      assertThat(best.stream().mapToDouble(Translation::score).toArray())
          .hasSize(6)
          .containsExactly(uncached, within(1e-3));
    }
  }

  /// When the n-best size equals the beam size, the search finishes every hypothesis.
  @ParameterizedTest
  @FieldSource("ENGINES")
  void earlyStoppingKeepsBestTranslation(String engine) {
    TranslationSystem system = TranslationSystem.load(trainModel(engine));
    assertThat(TEST_SET.source())
        .allSatisfy(line ->
            assertThat(system.translate(line).text())
                .isEqualTo(system.translate(line, 5).get(0).text()));
  }

  @Test
  void labelSmoothedLossMatchesPyTorch() {
    Parameters parameters = new Parameters();
    Embedding embedding = new Embedding(parameters, 7, 4);
    Parameters.Parameter states = parameters.declareRandom(1, 3, 4);
    parameters.setValues(parameters.sampleInitialValues(1));
    Tensor labels = Torch.toTensor(new long[] {2, 0, 6}, 3);
    Tensor expected =
        torch.cross_entropy_loss(
            embedding.computeLogits(states.getTensor()),
            labels,
            new TensorOptional(),
            /* reduction= */ 2,
            -100,
            0.3);
    Tensor actual = embedding.computeLoss(states.getTensor(), labels, 0.3);
    assertThat(actual.item_double()).isCloseTo(expected.item_double(), within(1e-4));
    assertThat(Torch.toFloats(parameters.computeGradient(actual)))
        .containsExactly(Torch.toFloats(parameters.computeGradient(expected)), within(1e-4f));
  }

  @Test
  void resumedTrainingIsByteIdenticalAtAnyThreadCount() throws IOException {
    String engine = ENGINES.get(2) + ",updates=30,batch=200,checkpoint=10";
    LongAdder percent = new LongAdder();
    Progress failing =
        (name, steps) ->
            increment -> {
              percent.add(name.contains("network") ? increment : 0);
              if (percent.sum() > 50) {
                throw new CancellationException();
              }
            };
    Context context = Plugins.defaultContext();
    assertThatThrownBy(() ->
            createTrainer(engine)
                .context(context.withProgress(failing))
                .into(directory.resolve("resumed")))
        .isInstanceOf(CancellationException.class);

    List<Long> advances = new ArrayList<>();
    createTrainer(engine)
        .context(
            context
                .withThreads(3)
                .withProgress(
                    (name, steps) -> name.contains("network") ? advances::add : increment -> {}))
        .into(directory.resolve("resumed"))
        .close();
    assertThat(advances).as("resumes from the first checkpoint").startsWith(33L).hasSize(21);
    createTrainer(engine)
        .context(context.withThreads(1))
        .into(directory.resolve("uninterrupted"))
        .close();
    assertThat(
            PathUtils.directoryAndFileContentEquals(
                directory.resolve("resumed"), directory.resolve("uninterrupted")))
        .isTrue();
  }

  @Test
  @Timeout(120)
  void timeLimitOrEarlyStoppingEndsTraining() {
    createTrainer(ENGINES.get(0) + ",updates=100000000,patience=100000000")
        .maxTime("1s")
        .into(directory.resolve("timed"))
        .close();
    try (TranslationSystem system =
        createTrainer(
                ENGINES.get(0)
                    + ",updates=100000000,patience=2,checkpoint=2,batch=100,rate=0.5,warm-up=1")
            .into(directory.resolve("stopped-early"))) {
      assertThat(system.translate("s1").text()).isNotEmpty();
    }
    assertThatThrownBy(() -> createTrainer("rnn").maxTime("soon").validateComponents())
        .hasMessageContaining("90m");
  }

  @Test
  void undertrainedModelKeepsPlaceholdersAndRemovesBpeMarkers() {
    TranslationSystem system =
        createTrainer("attention:width=8,merges=0,updates=2")
            .use(Tokenizer.class, "standard")
            .into(directory)
            .withSearch(Spec.parse("sampling"));
    assertThat(
            getTexts(
                system.translate(TEST_SET.source().stream().map(line -> line + " %s").toList())))
        .allSatisfy(text -> assertThat(text).containsOnlyOnce("%s").doesNotContain("@@"));
  }

  @Test
  void greedySearchEqualsBeamSizeOneAndSamplingDependsOnSeed() {
    TranslationSystem system = loadTransformer();
    Function<String, List<String>> translateWith =
        search -> getTexts(system.withSearch(Spec.parse(search)).translate(TEST_SET.source()));
    assertThat(translateWith.apply("greedy"))
        .isEqualTo(translateWith.apply("neural:beam=1"))
        .isEqualTo(translateWith.apply("sampling:temperature=0.01"));
    assertThat(translateWith.apply("sampling:temperature=3"))
        .isEqualTo(translateWith.apply("sampling:temperature=3"))
        .isNotEqualTo(translateWith.apply("sampling:temperature=3,seed=2"));
  }

  @Test
  void satisfiesConstraintsAndRendersAttention() {
    TranslationSystem system = TranslationSystem.load(trainModel(ENGINES.get(1)));
    assertThat(system.translate("").text()).isEmpty();
    assertThat(system.translate("s1 s2 s3", Constraints.NONE.prefix("t2 new")).text())
        .startsWith("t2 new");
    assertThat(
            WhiteSpace.split(
                system
                    .withGlossary(new Glossary(Map.of("s3", "term")))
                    .translate("s1 s2 s3")
                    .text()))
        .containsOnlyOnce("term");
    assertThat(system.translate("s1 s0 ".repeat(300)).text()).startsWith("t");
    assertThat(system.browser().describe(system.translate("s1 s2 s3")))
        .hasSize(8)
        .startsWith("┌ s1", "│ ┌ s2")
        .anyMatch(line -> line.matches(".*[░▒▓█].*%  t3"));
    assertThatThrownBy(() -> system.translate("s1", 1001)).hasMessageContaining("at most 1000");
    assertThatThrownBy(() -> createTrainer("rnn").feature("lm").validateComponents())
        .hasMessageContaining("no use for further features");
  }

  @Test
  void heatmapRowsMatchReturnedTranslation() {
    TranslationSystem system =
        loadTransformer()
            .withSearch(Spec.parse("sampling:temperature=5"))
            .withGlossary(new Glossary(Map.of("s3", "term")));
    for (Translation each : system.translate("s1 s2 s3", 4)) {
      assertThat(
              system.browser().describe(each).stream()
                  .skip(4)
                  .map(row -> row.replaceAll(".*%  ", "")))
          .containsExactlyElementsOf(
              Stream.concat(each.sentences().get(0).tokens().stream(), Stream.of("(end)"))
                  .toList());
    }
  }

  /// The heatmap has a column for each token of a chunk, and one for the end symbol.
  @Test
  void splitsLongSentenceAtPunctuationOrWordBoundary() {
    TranslationSystem system =
        createTrainer("attention:width=8,merges=0,updates=2")
            .into(directory)
            .withoutSentenceSplitting();
    Function<String, List<Integer>> chunkLengths =
        line ->
            system.browser().describe(system.translate(line)).stream()
                .filter(row -> row.endsWith("┌ (end)"))
                .map(row -> row.indexOf('┌') / 2)
                .toList();
    assertThat(chunkLengths.apply("s1 ".repeat(30) + ", " + "s1 ".repeat(30)))
        .containsExactly(61, 60);
    assertThat(chunkLengths.apply("s12 ".repeat(30))).containsExactly(78, 12);
  }

  /// A word-based model cannot learn that the first two words are swapped.
  @Test
  void rescorerImprovesPhraseBasedSystemAndIsStoredInItsModel() throws IOException {
    Path model = directory.resolve("model");
    TranslationSystem baseline =
        createTrainer("phrase").preset("word-based").use(Tuner.class, "none").into(model);
    PathUtils.copyDirectory(trainModel(ENGINES.get(2)), directory.resolve("neural"));
    TranslationSystem.retuner(model)
        .metric("chrf")
        .rescorer("neural:model=" + directory.resolve("neural"))
        .tune(generateCorpus(50, 4))
        .close();
    PathUtils.deleteDirectory(directory.resolve("neural"));
    TranslationSystem rescored =
        TranslationSystem.load(Files.move(model, directory.resolve("moved")));
    assertThat(countCorrect(rescored)).isGreaterThan(countCorrect(baseline) + 5);
    assertThat(countCorrect(rescored.withRescorer("none"))).isEqualTo(countCorrect(baseline));
    assertThatThrownBy(() -> baseline.withRescorer("neural:model=" + directory.resolve("moved")))
        .hasMessageContaining("not a neural model");
    TranslationSystem other =
        TranslationSystem.trainer("de", "en")
            .preset("word-based")
            .use(Tuner.class, "none")
            .train(TEST_SET)
            .into(directory.resolve("other"));
    assertThatThrownBy(() -> other.withRescorer("neural:model=" + trainModel(ENGINES.get(2))))
        .hasMessageContaining("not from de to en");
    assertThatThrownBy(() -> baseline.withSearch(Spec.parse("greedy")))
        .hasMessageContaining("needs a model of type NeuralModel, not LogLinearModel");
  }

  @Test
  void rescorerRequiresSameScriptButIgnoresRegion() {
    TranslationSystem.trainer("sr-Cyrl", "zh-Hans")
        .use(Tokenizer.class, "none")
        .use(Engine.class, "rnn:width=8,merges=0,updates=2")
        .train(TEST_SET)
        .into(directory)
        .close();
    Registry registry = Plugins.defaultContext().registry();
    try (NeuralRescorer rescorer =
        (NeuralRescorer) registry.get(Rescorer.class, "neural:model=" + directory)) {
      BiConsumer<String, String> requireLanguages =
          (source, target) ->
              rescorer.requireLanguages(
                  Locale.forLanguageTag(source), Locale.forLanguageTag(target), registry);

      assertThatCode(() -> requireLanguages.accept("sr", "zh-CN")).doesNotThrowAnyException();
      assertThatCode(() -> requireLanguages.accept("und", "und"))
          .as("an imported model")
          .doesNotThrowAnyException();
      assertThatThrownBy(() -> requireLanguages.accept("sr-Latn", "zh-Hans"))
          .hasMessageEndingWith("from sr-Cyrl to zh-Hans, not from sr-Latn to zh-Hans");
      assertThatThrownBy(() -> requireLanguages.accept("sr-Cyrl", "zh-TW"))
          .hasMessageEndingWith("not from sr-Cyrl to zh-TW");
    }
  }
}
