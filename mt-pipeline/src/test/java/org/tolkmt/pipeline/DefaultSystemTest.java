package org.tolkmt.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tolkmt.api.align.AlignedCorpus;
import org.tolkmt.api.search.FeatureVector;
import org.tolkmt.api.search.Hypothesis;
import org.tolkmt.api.text.Corpus;
import org.tolkmt.api.tune.Metric;
import org.tolkmt.api.tune.Tuner;
import org.tolkmt.core.Plugins;
import org.tolkmt.pipeline.train.MooreLewisSelector;
import org.tolkmt.pipeline.tune.TrustRegion;
import org.tolkmt.testkit.Corpora;

class DefaultSystemTest {
  @TempDir Path directory;

  @Test
  void translatesUnseenInflectionsButCopiesNamesAndNumbers() {
    TranslationSystem system = ToyLanguage.createUntunedTrainer().into(directory);
    assertThat(system.translate("Le chien touches le livres.").text())
        .isEqualTo("The dog touches the book.");
    assertThat(system.translate("Le chat voit le Livresque 42.").text())
        .isEqualTo("The cat sees the Livresque 42.");
  }

  @Test
  void transliteratesUnknownWords() {
    Random random = new Random(1);
    List<String> names =
        Stream.generate(() ->
                random
                    .ints(6, 0, 8)
                    .mapToObj(i -> "abdeikmo".substring(i, i + 1))
                    .collect(Collectors.joining()))
            .limit(300)
            .toList();
    UnaryOperator<String> greek =
        name ->
            name.chars()
                .mapToObj(c ->
                    List.of("α", "μπ", "δ", "ε", "ι", "κ", "μ", "ο").get("abdeikmo".indexOf(c)))
                .collect(Collectors.joining());
    TranslationSystem system =
        TranslationSystem.trainer("en", "el")
            .train(
                new ParallelText(
                    names.stream().map(name -> "see " + name).toList(),
                    names.stream().map(name -> "δες " + greek.apply(name)).toList()))
            .use(Tuner.class, "none")
            .into(directory);
    assertThat(system.translate("see mobidik").text()).isEqualTo("δες μομπιδικ");
  }

  @Test
  void mooreLewisSelectsThePairsWithTheSamplesWords() {
    Corpus text =
        Corpora.of(
            IntStream.range(0, 40)
                .mapToObj(i -> i % 4 == 1 ? "the court rules" : "the cat sleeps")
                .toList());
    AlignedCorpus similar =
        MooreLewisSelector.selectPairs(
            new AlignedCorpus(text, text, pair -> new int[] {pair}),
            Corpora.of(Collections.nCopies(5, "the high court")),
            Plugins.defaultContext());
    assertThat(IntStream.range(0, similar.size()).map(pair -> similar.get(pair).links()[0]))
        .isEqualTo(IntStream.range(0, 10).mapToObj(k -> 4 * k + 1).toList());
  }

  @ParameterizedTest
  @CsvSource({"mira,ter", "mert,bleu", "pro,chrf"})
  void retuningRecoversFromBadWeights(String tuner, String metricName) throws IOException {
    ToyLanguage.createUntunedTrainer()
        .feature("sparse")
        .targetSteps(List.of("truecase", "bpe:merges=40"))
        .into(directory)
        .close();
    Path file = directory.resolve("model.toml");
    Files.writeString(file, Files.readString(file).replace("weights = [0.06]", "weights = [-2.0]"));
    ParallelText text = ToyLanguage.generateText(40, 7);
    Metric metric = Plugins.defaultContext().registry().get(Metric.class, "bleu");
    ToDoubleFunction<TranslationSystem> score =
        system ->
            metric.score(
                system.translate(text.source()).stream().map(Translation::text).toList(),
                List.of(text.target()));
    assertThat(score.applyAsDouble(TranslationSystem.load(directory))).isLessThan(50);
    TranslationSystem.retuner(directory)
        .tuner(tuner)
        .metric(metricName)
        .tune(ToyLanguage.generateText(40, 8))
        .close();
    assertThat(score.applyAsDouble(TranslationSystem.load(directory))).isGreaterThan(90);
    assertThat(
            score.applyAsDouble(TranslationSystem.load(directory).withRescorer("mbr:candidates=5")))
        .isGreaterThan(90);
  }

  /// With zero weights all translations tie, so the rescorer changes many of them.
  @Test
  void aParagraphIsRescoredSentenceBySentence() {
    TranslationSystem trained =
        ToyLanguage.createUntunedTrainer().preset("classic").into(directory);
    TranslationSystem baseline =
        trained.withWeights(
            new FeatureVector(new float[trained.browser().getWeights().dense().length], Map.of()));
    TranslationSystem rescored = baseline.withRescorer("mbr");
    List<String> sentences = ToyLanguage.generateText(8, 3).source();
    Function<TranslationSystem, List<List<String>>> translateSeparately =
        system ->
            system.translate(sentences).stream()
                .map(each -> each.sentences().get(0).tokens())
                .toList();
    assertThat(
            rescored.translate(String.join(" ", sentences)).sentences().stream()
                .map(Hypothesis::tokens))
        .isEqualTo(translateSeparately.apply(rescored))
        .isNotEqualTo(translateSeparately.apply(baseline));
  }

  @Test
  void theTrustRegionLimitsEachStepToItsRadius() {
    TrustRegion region = new TrustRegion(2);
    assertThat(region.step(new double[] {2, 0, 0}, new double[] {0, 5, 5}))
        .containsExactly(new double[] {0.85, 0.15, 0.15}, within(1e-12));
    region.shrink();
    assertThat(region.step(new double[] {1, 0, 0}, new double[] {0, 1, 0})[1])
        .isCloseTo(0.075, within(1e-12));
    region.grow();
    assertThat(region.step(new double[] {1, 0, 0}, new double[] {19, 1, 0})[1])
        .isCloseTo(0.05, within(1e-12));
  }
}
