package org.tolkmt.lm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tolkmt.core.corpus.WhiteSpace;
import org.tolkmt.testkit.Corpora;
import org.tolkmt.testkit.RealData;

class EstimationTest {
  private static final List<String> TEXT = List.of("a b", "a b", "a c", "b");

  private Models models;

  @BeforeEach
  void setUp(@TempDir Path directory) {
    models = new Models(directory);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"kneser-ney", "witten-bell", "absolute", "katz", "add-k", "add-k:k=0.01", "none"})
  void probabilitiesAfterAnyContextSumToOne(String smoothing) {
    Random random = new Random(1);
    for (int[] size : new int[][] {{1, 4}, {2, 4}, {3, 2000}, {5, 300}, {12, 50}}) {
      List<String> lines = Corpora.generateLines(random, size[1], "w", 30, 15);
      for (List<Integer> thresholds : List.of(List.of(0), List.of(0, 0, 1), List.of(3, 3, 5))) {
        Models.assertSumsToOne(
            models.train(
                new NgramTrainer().order(size[0]).smoothing(smoothing).prune(thresholds), lines),
            random);
      }
    }
  }

  /// The counts are a: 3, b: 3, c: 1 and end of sentence: 4. With the unknown word there are 5
  /// types.
  static Stream<Object[]> byHand() {
    double wittenBellC = (1 + 4 / 5.0) / (11 + 4);
    double absoluteC = (1 - 0.75) / 11 + 4 * 0.75 / 11 / 5;
    double kneserNeyC = (1 - 0.5) / 6 + (0.5 + 1 + 0.5 + 1) / 6 / 5;
    return Stream.of(
        new Object[] {"none", "a b", 2 / 3.0},
        new Object[] {"none", "a a", 0.0},
        new Object[] {"add-k", "a b", (2 + 1) / (3 + 5.0)},
        new Object[] {"add-k:k=0.5", "zebra", 0.5 / (11 + 2.5)},
        new Object[] {"stupid-backoff", "a a", 0.4 * 3 / 11},
        new Object[] {"witten-bell", "a c", (1 + 2 * wittenBellC) / (3 + 2)},
        new Object[] {"absolute:discount=0.75", "a c", 0.25 / 3 + 2 * 0.75 / 3 * absoluteC},
        // Good-Turing maps the bigram count 1 to 2/3 and the unigram count 3 to 2. Other counts are
        // discounted by 0.5.
        new Object[] {"katz", "a c", 2 / 3.0 / 3},
        new Object[] {
          "katz", "a a", (1 - (1.5 + 2 / 3.0) / 3) * (2 + 3 / 5.0) / (11 - (2 + 0.5 + 2 * 3 / 5.0))
        },
        new Object[] {"kneser-ney", "c", kneserNeyC});
  }

  @ParameterizedTest
  @MethodSource("byHand")
  void matchesFormula(String smoothing, String ngram, double expected) {
    assertThat(
            Models.getProbability(
                models.train(new NgramTrainer().order(2).smoothing(smoothing), TEXT), ngram))
        .isCloseTo(expected, within(1e-6));
  }

  @Test
  void katzDiscountsByGoodTuring() {
    // n1 = 20, n2 = 6 and n3 = 2, and the end is seen 6 times; so d1 = (12/20 - 6/20) / (1 - 6/20).
    String singletons =
        IntStream.range(0, 20).mapToObj(i -> "x" + i).collect(Collectors.joining(" "));
    NgramModel model =
        models.train(
            new NgramTrainer().order(1).smoothing("katz:k=2"),
            List.of(singletons, "a b c d e f", "a b c d e f", "y z", "y z", "y z"));
    assertThat(Models.getProbability(model, "x0"))
        .isCloseTo(3 / 7.0 / 44 + Models.getProbability(model, "zebra"), within(1e-7));
  }

  @Test
  void matchesHandComputedKneserNey() {
    // Fallback discounts 0.5 and 1. Continuation counts of a, b, </s>: 1, 1, 2. V = 4 with <unk>.
    double a = (1 - 0.5) / 4 + 0.5 / 4;
    double end = (2 - 1.0) / 4 + 0.5 / 4;
    double expected = ((2 - 1.0) / 2 + 0.5 * a) * (0.5 * a) * ((1 - 0.5) / 2 + 0.5 * end);
    assertThat(
            models
                .train(new NgramTrainer().order(2), List.of("a b", " ", "a"))
                .score(List.of("a", "a")))
        .isCloseTo(Math.log10(expected), within(1e-6));
  }

  @Test
  void pruningKeepsNgramsAboveThresholds() {
    List<String> lines = Corpora.generateLines(new Random(2), 12_000, "w", 400, 15);
    Map<List<String>, Integer> counts = new HashMap<>();
    for (String line : lines) {
      List<String> words = WhiteSpace.split("<s> " + line + " </s>");
      for (int n = 1; n <= 4; n++) {
        for (int i = 0; i + n <= words.size(); i++) {
          counts.merge(words.subList(i, i + n), 1, Integer::sum);
        }
      }
    }
    Map<List<String>, double[]> kept =
        ReferenceArpaModel.read(
                models.train(
                    new NgramTrainer().order(4).smoothing("none").prune(List.of(0, 0, 1)),
                    lines,
                    ".arpa"))
            .ngrams();
    kept.keySet().removeIf(ngram -> ngram.size() == 1);
    assertThat(kept)
        .hasSize(
            (int)
                counts.entrySet().stream()
                    .filter(entry ->
                        entry.getKey().size() == 2
                            || (entry.getKey().size() > 2 && entry.getValue() > 1))
                    .count());
    kept.forEach((ngram, values) ->
        assertThat(values[0])
            .isCloseTo(
                Math.log10(
                    (double) counts.get(ngram) / counts.get(ngram.subList(0, ngram.size() - 1))),
                within(1e-5)));
  }

  @Test
  void outputIsIndependentOfThreadCountAndInputType() {
    List<String> lines = Corpora.generateLines(new Random(3), 20_000, "w", 3000, 15);
    for (ModelFormat format : ModelFormat.values()) {
      NgramTrainer trainer = new NgramTrainer().order(4).format(format);
      Path fromCorpus = models.newFile("");
      trainer.context(Models.CONTEXT.withThreads(1)).train(Corpora.of(lines), fromCorpus);
      assertThat(models.train(trainer.context(Models.CONTEXT.withThreads(4)), lines, ""))
          .hasSameBinaryContentAs(fromCorpus);
    }
  }

  @Test
  void wordsOutsideALimitedVocabularyAreUnknown() {
    NgramModel frequent =
        models.train(new NgramTrainer().order(2).smoothing("none").vocabularySize(2), TEXT);
    assertThat(frequent.id("c")).isEqualTo(frequent.unknownWord());
    assertThat(Models.getProbability(frequent, "a zebra")).isCloseTo(1 / 3.0, within(1e-6));
    NgramModel given =
        models.train(
            new NgramTrainer().order(1).smoothing("add-k").vocabulary(List.of("a", "unseen")),
            TEXT);
    assertThat(Models.getProbability(given, "unseen")).isCloseTo(1 / 15.0, within(1e-6));
    assertThat(Models.getProbability(given, "b")).isCloseTo(5 / 15.0, within(1e-6));
  }

  @Test
  void equalsLmplz() {
    Map<List<String>, double[]> actual =
        ReferenceArpaModel.read(
                models.train(
                    new NgramTrainer().order(3),
                    RealData.readLines("formats/arpa/lmplz-hansards.txt"),
                    ".arpa"))
            .ngrams();
    Map<List<String>, double[]> expected =
        ReferenceArpaModel.read(RealData.getPath("formats/arpa/lmplz-hansards.3gram.arpa"))
            .ngrams();
    assertThat(actual).hasSameSizeAs(expected);
    expected.forEach((ngram, values) ->
        assertThat(actual.get(ngram)).as(ngram.toString()).containsExactly(values, within(1e-4)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "kneser-ney",
        "witten-bell",
        "absolute",
        "katz",
        "add-k",
        "stupid-backoff",
        "none"
      })
  void unknownWordIsLessProbableThanSingleton(String smoothing) {
    NgramModel model = models.train(new NgramTrainer().order(2).smoothing(smoothing), TEXT);
    assertThat(Models.getProbability(model, "zebra")).isLessThan(Models.getProbability(model, "c"));
  }
}
