package org.tolkmt.align;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.tolkmt.align.model2.AlignmentPrior;
import org.tolkmt.align.model2.LearnedPrior;
import org.tolkmt.align.model2.Model2;
import org.tolkmt.api.Component;
import org.tolkmt.api.Context;
import org.tolkmt.api.align.Aligner;
import org.tolkmt.api.align.Alignments;
import org.tolkmt.api.align.ModelAligner;
import org.tolkmt.api.align.Symmetrizer;
import org.tolkmt.api.text.Corpus;
import org.tolkmt.api.text.WordClasses;
import org.tolkmt.core.Plugins;
import org.tolkmt.core.corpus.Pharaoh;
import org.tolkmt.core.corpus.WhiteSpace;
import org.tolkmt.testkit.Corpora;

class AlignersTest {
  private static final Context CONTEXT = Plugins.defaultContext();
  private static final int PAIR_COUNT = 1500;

  private static final List<String> SOURCE = new ArrayList<>();
  private static final List<String> TARGET = new ArrayList<>();
  private static final List<String> GOLD = new ArrayList<>();

  /// Generates word-for-word translations, with some adjacent swaps and an unaligned particle.
  @BeforeAll
  static void generateSyntheticCorpus() {
    Random random = new Random(1);
    for (int pair = 0; pair < PAIR_COUNT; pair++) {
      List<Integer> words =
          random.ints(0, 60).distinct().limit(2 + random.nextInt(8)).boxed().toList();
      List<Integer> order = new ArrayList<>(IntStream.range(0, words.size()).boxed().toList());
      if (words.get(0) % 3 == 0) {
        Collections.swap(order, 0, 1);
      }
      SOURCE.add(words.stream().map(word -> "e" + word).collect(Collectors.joining(" ")));
      TARGET.add(
          order.stream().map(i -> "f" + words.get(i)).collect(Collectors.joining(" "))
              + (random.nextInt(4) == 0 ? " ne" : ""));
      GOLD.add(
          IntStream.range(0, order.size())
              .mapToObj(j -> order.get(j) + "-" + j)
              .collect(Collectors.joining(" ")));
    }
    SOURCE.addAll(List.of("", "e1", "e2 ".repeat(2000)));
    TARGET.addAll(List.of("f1", "", "f2 f3"));
  }

  static Stream<String> aligners() {
    return CONTEXT.registry().getAll(Aligner.class).stream().map(Component::name);
  }

  private static List<String> align(String name, int threads) {
    Corpus source = Corpora.of(SOURCE);
    Corpus target = Corpora.of(TARGET);
    Alignments links =
        CONTEXT
            .registry()
            .get(Aligner.class, name)
            .align(source, target, CONTEXT.withThreads(threads))
            .symmetrized(new Intersect(), source, target);
    return IntStream.range(0, source.size()).mapToObj(links::links).map(Pharaoh::format).toList();
  }

  @ParameterizedTest
  @MethodSource("aligners")
  void recoversTheGoldAlignmentAtAnyThreadCount(String name) {
    List<String> links = align(name, 1);
    AlignmentAccuracy accuracy = new AlignmentAccuracy();
    IntStream.range(0, PAIR_COUNT)
        .forEach(pair ->
            accuracy.add(
                Pharaoh.parse(WhiteSpace.split(links.get(pair)), 99, 99), GOLD.get(pair), 99, 99));
    assertThat(accuracy.getErrorRate()).isLessThan(3);
    assertThat(links.subList(PAIR_COUNT, PAIR_COUNT + 2)).containsOnly("");
    assertThat(align(name, 4)).isEqualTo(links);
  }

  @Test
  void emNeverLowersTheLikelihoodOfModelsOneAndTwo() {
    Model2 model =
        new Model2(
            Corpora.of(SOURCE.subList(0, PAIR_COUNT)),
            Corpora.of(TARGET.subList(0, PAIR_COUNT)),
            0,
            CONTEXT);
    List<Double> perplexities =
        Stream.of(
                model.train("", AlignmentPrior.UNIFORM, 6), model.train("", new LearnedPrior(), 6))
            .flatMapToDouble(Arrays::stream)
            .boxed()
            .toList();
    assertThat(perplexities).isSortedAccordingTo(Comparator.reverseOrder());
    assertThat(perplexities.get(11)).isLessThan(perplexities.get(0) / 10);
  }

  @Test
  void posteriorsMatchTheTextbookExample() {
    double[] the = {0.7, 0.1};
    double[] house = {0.05, 0.8};
    Model2.toPosteriors(the, 2, 0);
    Model2.toPosteriors(house, 2, 0);
    assertThat(
            new double[] {
              the[0] * house[1], the[1] * house[1], the[0] * house[0], the[1] * house[0]
            })
        .containsExactly(new double[] {0.824, 0.118, 0.051, 0.007}, within(0.0005));
  }

  @Test
  void aSavedModelGivesTheSameLinksAndScoresTranslationsHigher(@TempDir Path directory)
      throws IOException {
    JointAligner aligner = new JointAligner();
    aligner.train(Corpora.of(SOURCE), Corpora.of(TARGET), CONTEXT).save(directory.resolve("model"));
    ModelAligner.Model model = aligner.load(directory.resolve("model"), Arena.ofAuto());
    List<String> expected = align("joint", 2);
    for (int pair = 0; pair < 200; pair++) {
      List<String> source = WhiteSpace.split(SOURCE.get(pair));
      ModelAligner.Result result = model.align(source, WhiteSpace.split(TARGET.get(pair)));
      assertThat(
              Pharaoh.format(
                  new Intersect().symmetrize(result.forward(), result.reverse(), 99, 99)))
          .isEqualTo(expected.get(pair));
      assertThat(result.score())
          .isGreaterThan(model.align(source, WhiteSpace.split(TARGET.get(pair + 1))).score());
    }
    assertThat(
            Pharaoh.format(model.align(List.of("e1", "Zürich"), List.of("Zurich", "f1")).forward()))
        .isEqualTo("0-1 1-0");
  }

  @ParameterizedTest
  @CsvSource({
    "intersect, 0-0 1-1",
    "union, 0-0 0-4 1-1 1-2 4-5",
    "grow-diag, 0-0 1-1 1-2",
    "grow-diag-final, 0-0 0-4 1-1 1-2 4-5",
    "grow-diag-final-and, 0-0 1-1 1-2 4-5"
  })
  void symmetrizesByTheNamedHeuristic(String name, String expected) {
    int[] forward = Pharaoh.parse(List.of("0-0", "1-1", "1-2", "0-4"), 9, 9);
    int[] reverse = Pharaoh.parse(List.of("0-0", "1-1", "4-5"), 9, 9);
    assertThat(
            Pharaoh.format(
                CONTEXT.registry().get(Symmetrizer.class, name).symmetrize(forward, reverse, 9, 9)))
        .isEqualTo(expected);
  }

  @Test
  void errorRateDoesNotPenalizePossibleLinks() {
    AlignmentAccuracy accuracy = new AlignmentAccuracy();
    accuracy.add(Pharaoh.parse(List.of("0-0", "1-1", "2-0"), 3, 3), "0-0 1?1 2-2 1?2", 3, 3);
    assertThat(
            new double[] {accuracy.getPrecision(), accuracy.getRecall(), accuracy.getErrorRate()})
        .containsExactly(new double[] {200 / 3.0, 50, 40}, within(1e-9));
  }

  @Test
  void exchangeRecoversTheGeneratingClasses() {
    Random random = new Random(2);
    Corpus corpus =
        Corpora.of(
            Stream.generate(() ->
                    "d" + random.nextInt(3) + " n" + random.nextInt(9) + " v" + random.nextInt(6))
                .limit(500)
                .toList());
    int[] classes =
        CONTEXT.registry().get(WordClasses.class, "exchange:classes=3").cluster(corpus, CONTEXT);
    assertThat(
            IntStream.range(0, classes.length)
                .mapToObj(id -> corpus.vocabulary().word(id).charAt(0) + "" + classes[id])
                .distinct())
        .hasSize(3);
    assertThat(Arrays.stream(classes).distinct()).hasSize(3);
  }
}
