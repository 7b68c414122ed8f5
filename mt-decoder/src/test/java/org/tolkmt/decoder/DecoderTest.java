package org.tolkmt.decoder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tolkmt.api.decode.LogLinearModel;
import org.tolkmt.api.decode.PhraseFeature;
import org.tolkmt.api.decode.PhrasePair;
import org.tolkmt.api.decode.Scores;
import org.tolkmt.api.search.Decoder;
import org.tolkmt.api.search.DecoderInput;
import org.tolkmt.api.search.Explanation;
import org.tolkmt.api.search.FeatureVector;
import org.tolkmt.api.search.Hypothesis;
import org.tolkmt.api.search.Search;
import org.tolkmt.core.Plugins;
import org.tolkmt.core.corpus.WhiteSpace;
import org.tolkmt.testkit.Corpora;

class DecoderTest {
  private static Decoder createDecoder(String spec, LogLinearModel model) {
    return Plugins.defaultContext().registry().get(Search.class, spec).createCheckedDecoder(model);
  }

  private static List<String> generateSentence(Random random, int maxLength) {
    return WhiteSpace.split(Corpora.generateLine(random, "f", 5, maxLength));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "cube:pop-limit=1000000",
        "beam:beam=1000000,threshold=0",
        "beam:beam=0,threshold=0"
      })
  void unprunedNBestListEqualsExhaustiveSearch(String search) {
    Random random = new Random(1);
    for (int trial = 0; trial < 150; trial++) {
      RandomModel model = new RandomModel(random);
      int distortionLimit = trial % 5 - 1;
      List<String> sentence = generateSentence(random, 5);
      Map<List<String>, Double> exhaustiveScores =
          model.searchExhaustively(sentence, distortionLimit);
      Decoder decoder = createDecoder(search + ",distortion-limit=" + distortionLimit, model.model);
      List<Hypothesis> actual = decoder.decode(DecoderInput.of(sentence), 25);
      assertThat(actual.stream().mapToDouble(Hypothesis::score).toArray())
          .containsExactly(
              exhaustiveScores.values().stream()
                  .sorted(Comparator.reverseOrder())
                  .limit(25)
                  .mapToDouble(score -> score)
                  .toArray(),
              within(1e-3));
      actual.forEach(hypothesis ->
          assertThat(hypothesis.score())
              .isCloseTo(exhaustiveScores.get(hypothesis.tokens()), within(1e-3)));
      assertThat(decoder.decode(DecoderInput.of(sentence), 1).get(0).tokens())
          .isEqualTo(actual.get(0).tokens());
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "cube:pop-limit=1",
        "cube:pop-limit=30",
        "cube:pop-limit=30,distortion-limit=-1",
        "cube:pop-limit=20,distortion-limit=64",
        "beam:beam=1,threshold=1",
        "beam:beam=5,table-limit=1"
      })
  void prunedNBestListsAreSortedDistinctAndConsistentlyScored(String search) {
    Random random = new Random(2);
    for (int trial = 0; trial < 20; trial++) {
      LogLinearModel model = new RandomModel(random).model;
      Decoder decoder = createDecoder(search, model);
      List<String> sentence = generateSentence(random, 150);
      List<Hypothesis> actual = decoder.decode(DecoderInput.of(sentence), 30);
      assertThat(actual)
          .isNotEmpty()
          .isSortedAccordingTo(Comparator.comparingDouble(Hypothesis::score).reversed());
      assertThat(actual.stream().map(Hypothesis::tokens)).doesNotHaveDuplicates();
      actual.forEach(hypothesis -> assertScoreAndCoverage(hypothesis, sentence, model));
      FeatureVector steps =
          actual.get(0).explain().steps().stream()
              .map(Explanation.Step::features)
              .reduce(FeatureVector::plus)
              .orElseThrow();
      assertThat(steps.dot(model.weights())).isCloseTo(actual.get(0).score(), within(0.01));
    }
  }

  private double findBestScore(String search, long seed) {
    Random random = new Random(seed);
    LogLinearModel model = new RandomModel(random).model;
    return createDecoder(search, model)
        .decode(DecoderInput.of(generateSentence(random, 6)), 1)
        .get(0)
        .score();
  }

  @Test
  void withAllCellsPoppedCubePruningEqualsBeamSearchOfTheSameStackSize() {
    for (int seed = 0; seed < 60; seed++) {
      assertThat(findBestScore("cube:pop-limit=100000,stack-size=1", seed))
          .isCloseTo(findBestScore("beam:beam=1", seed), within(1e-3));
    }
  }

  @Test
  void onlyANarrowStackThresholdCausesSearchErrors() {
    int searchErrorCount = 0;
    for (int seed = 0; seed < 60; seed++) {
      double best = findBestScore("cube:pop-limit=100000", seed);
      assertThat(findBestScore("cube:pop-limit=100000,stack-threshold=1e-30", seed))
          .isCloseTo(best, within(1e-3));
      double pruned = findBestScore("cube:pop-limit=100000,stack-threshold=1", seed);
      searchErrorCount += pruned < best - 1e-3 ? 1 : 0;
    }
    assertThat(searchErrorCount).isPositive();
  }

  private static void assertScoreAndCoverage(
      Hypothesis hypothesis, List<String> sentence, LogLinearModel model) {
    assertThat(hypothesis.features().dot(model.weights()))
        .isCloseTo(hypothesis.score(), within(0.01));
    assertThat(
            hypothesis.spans().stream()
                .flatMapToInt(span -> IntStream.range(span.sourceStart(), span.sourceEnd()))
                .sorted()
                .toArray())
        .isEqualTo(IntStream.range(0, sentence.size()).toArray());
  }

  @Test
  void theTextbookWeightsPreferTheFluentHypothesis() {
    Map<List<String>, Float> translations =
        Map.of(List.of("e0"), (float) Math.log(0.0036), List.of("e1"), (float) Math.log(0.0071));
    PhraseFeature languageModel =
        new PhraseFeature() {
          @Override
          public float[] initialWeights() {
            return new float[1];
          }

          @Override
          public void score(PhrasePair pair, Scores out) {
            out.add(0, (float) Math.log(pair.target().word(0).equals("e0") ? 0.0076 : 0.00001));
          }
        };
    LogLinearModel model =
        LogLinearModel.of(
                new TreeMap<>(
                    Map.of(
                        "1 tm",
                        new RandomModel.Table(Map.of(List.of("f0"), translations)),
                        "2 lm",
                        languageModel)),
                RandomModel.SOURCE,
                RandomModel.TARGET)
            .withWeights(new FeatureVector(new float[] {0.7f, 0.3f}, Map.of()));
    List<Hypothesis> ranked =
        createDecoder("cube", model).decode(DecoderInput.of(List.of("f0")), 2);
    assertThat(ranked.stream().map(Hypothesis::tokens))
        .containsExactly(List.of("e0"), List.of("e1"));
    assertThat(ranked.get(0).score())
        .isCloseTo(0.7 * Math.log(0.0036) + 0.3 * Math.log(0.0076), within(1e-5));
  }

  @Test
  void reachablePrefixYieldsBestMatchingTranslation() {
    Random random = new Random(3);
    for (int trial = 0; trial < 100; trial++) {
      RandomModel model = new RandomModel(random);
      List<String> sentence = generateSentence(random, 5);
      Map<List<String>, Double> exhaustiveScores = model.searchExhaustively(sentence, 3);
      List<String> reachable =
          List.copyOf(exhaustiveScores.keySet()).get(random.nextInt(exhaustiveScores.size()));
      List<String> prefix = reachable.subList(0, 1 + random.nextInt(reachable.size()));
      double expected =
          exhaustiveScores.entrySet().stream()
              .filter(entry -> Collections.indexOfSubList(entry.getKey(), prefix) == 0)
              .mapToDouble(Map.Entry::getValue)
              .max()
              .orElseThrow();
      Hypothesis actual =
          createDecoder("cube:pop-limit=100000,distortion-limit=3", model.model)
              .decode(new DecoderInput(sentence, List.of(), prefix, List.of()), 1)
              .get(0);
      assertThat(actual.tokens()).startsWith(prefix.toArray(String[]::new));
      // If the best score includes an unknown word penalty, a synthesized prefix pair can beat it.
      assertThat(actual.score()).isBetween(expected - 1e-3, expected < -90 ? 0 : expected + 1e-3);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"cube:pop-limit=1", "cube", "beam:beam=2,distortion-limit=0"})
  void satisfiesAnyPrefixAndForcedSpan(String search) {
    Random random = new Random(4);
    for (int trial = 0; trial < 200; trial++) {
      LogLinearModel model = new RandomModel(random).model;
      List<String> sentence = generateSentence(random, 14);
      int start = random.nextInt(sentence.size());
      DecoderInput.ForcedSpan forced =
          new DecoderInput.ForcedSpan(
              start, start + 1 + random.nextInt(sentence.size() - start), List.of("forced", "e0"));
      List<String> prefix =
          trial % 2 == 0 ? List.of() : WhiteSpace.split(Corpora.generateLine(random, "e", 6, 9));
      for (Hypothesis actual :
          createDecoder(search, model)
              .decode(
                  new DecoderInput(sentence, List.of(forced), prefix, List.of(random.nextInt(14))),
                  3)) {
        assertThat(actual.tokens().subList(0, prefix.size())).isEqualTo(prefix);
        assertThat(actual.tokens()).containsSequence(forced.target());
        assertThat(actual.spans())
            .anyMatch(
                span -> span.sourceStart() == forced.start() && span.sourceEnd() == forced.end());
        assertScoreAndCoverage(actual, sentence, model);
      }
    }
  }

  @Test
  void decodesUpToMaxSourceLengthAndRejectsLongerInput() {
    Decoder decoder = createDecoder("cube:pop-limit=5", new RandomModel(new Random(5)).model);
    assertThat(decoder.decode(DecoderInput.of(Collections.nCopies(10_000, "f0")), 2)).hasSize(2);
    assertThatThrownBy(() -> decoder.decode(DecoderInput.of(Collections.nCopies(10_001, "f0")), 1))
        .hasMessageContaining("limit of 10000");
    assertThat(decoder.decode(DecoderInput.of(List.of()), 5))
        .singleElement()
        .satisfies(empty -> assertThat(empty.tokens()).isEmpty());
  }

  @Test
  void coverageEqualsABitSet() {
    Random random = new Random(6);
    for (int trial = 0; trial < 300; trial++) {
      int length = 1 + random.nextInt(300);
      int window = 1 + random.nextInt(200);
      Coverage coverage = new Coverage(length, window, 0);
      BitSet expected = new BitSet();
      for (int gap = 0; gap < length; gap = expected.nextClearBit(0)) {
        int start = expected.nextClearBit(gap + random.nextInt(window));
        int maxEnd = Math.min(length, gap + window);
        start = start < maxEnd ? start : gap;
        int next = expected.nextSetBit(start) < 0 ? length : expected.nextSetBit(start);
        assertThat(coverage.getFirstGap()).isEqualTo(gap);
        assertThat(coverage.findNextCovered(start)).isEqualTo(next);
        int end =
            start
                + 1
                + random.nextInt(
                    Math.min(9, (start == gap ? next : Math.min(next, maxEnd)) - start));
        coverage.cover(start, end, 0);
        expected.set(start, end);
        assertThat(coverage.findNextGap(Math.max(end, coverage.getFirstGap())))
            .isEqualTo(expected.nextClearBit(end));
      }
    }
  }
}
