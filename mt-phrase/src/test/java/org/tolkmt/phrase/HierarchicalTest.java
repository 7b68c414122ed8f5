package org.tolkmt.phrase;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tolkmt.api.CountOfCounts;
import org.tolkmt.api.align.Link;
import org.tolkmt.api.align.SentencePair;
import org.tolkmt.api.decode.PhrasePair;
import org.tolkmt.api.decode.Scores;
import org.tolkmt.api.decode.StatefulFeature;
import org.tolkmt.api.decode.TranslationOption;
import org.tolkmt.api.phrase.PhraseExtractor;
import org.tolkmt.api.phrase.PhraseScorer;
import org.tolkmt.api.text.Phrase;
import org.tolkmt.core.Plugins;
import org.tolkmt.core.corpus.HeapVocabulary;
import org.tolkmt.core.corpus.WhiteSpace;
import org.tolkmt.phrase.reordering.Corners;
import org.tolkmt.phrase.reordering.HierarchicalScorer;
import org.tolkmt.phrase.reordering.OptionOrientations;
import org.tolkmt.phrase.reordering.OrientationTable;

class HierarchicalTest {
  @Test
  void blockCornersMatchExtractedPairs() {
    Random random = new Random(1);
    PhraseExtractor extractor =
        Plugins.defaultContext().registry().get(PhraseExtractor.class, "consistent:max-length=20");
    for (int trial = 0; trial < 300; trial++) {
      int n = 1 + random.nextInt(7);
      int m = 1 + random.nextInt(7);
      SentencePair pair =
          new SentencePair(
              new int[n],
              new int[m],
              IntStream.generate(() -> Link.of(random.nextInt(n), random.nextInt(m)))
                  .limit(random.nextInt(7))
                  .distinct()
                  .sorted()
                  .toArray());
      Set<List<Integer>> expected = new HashSet<>();
      extractor.extract(
          pair,
          (s1, s2, t1, t2) ->
              expected.addAll(
                  List.of(
                      List.of(0, s1, t1),
                      List.of(1, s2 - 1, t1),
                      List.of(2, s1, t2 - 1),
                      List.of(3, s2 - 1, t2 - 1))));
      Corners corners = Corners.ofBlocks(pair);
      for (int cell = 0; cell < 4 * 9 * 9; cell++) {
        List<Integer> corner = List.of(cell % 4, cell / 4 % 9 - 1, cell / 36 - 1);
        assertThat(corners.isCorner(corner.get(0), corner.get(1), corner.get(2)))
            .isEqualTo(expected.contains(corner));
      }
    }
  }

  /// Each word is a phrase. Feature indices 0 to 2 are backward M, S and D; 3 to 5 are forward.
  @ParameterizedTest
  @CsvSource({
    "0 1 2,0 3 0 3 0",
    "1 2 0 3,2 3 0 5 1 5 0",
    "2 0 1 3,2 4 2 3 0 5 0",
    "1 3 0 2,2 3 2 4 2 5 2"
  })
  void orientationIsRelativeToPrecedingBlock(String order, String expected) {
    Phrase sentence = Phrase.of(new HeapVocabulary(List.of("a")), new int[4]);
    PhrasePair pair =
        new PhrasePair(null, sentence.slice(0, 1), sentence.slice(0, 1), new int[0], new float[0]);
    List<TranslationOption> options =
        IntStream.range(0, 4).mapToObj(i -> new TranslationOption(i, i, i + 1, pair)).toList();
    StatefulFeature.Scorer scorer =
        new HierarchicalScorer(
            new OptionOrientations(any -> new float[OrientationTable.VALUE_COUNT]));
    StringJoiner used = new StringJoiner(" ");
    Scores out =
        new Scores() {
          @Override
          public void add(int index, float value) {
            used.add(Integer.toString(index));
          }

          @Override
          public void add(String name, float value) {
            used.add(name);
          }
        };
    long state = scorer.start(sentence, options);
    for (String position : WhiteSpace.split(order)) {
      state = scorer.extend(state, options.get(Integer.parseInt(position)), out);
    }
    assertThat(used).hasToString(expected);
  }

  @Test
  void kneserNeyProbabilitiesOfAllTargetsSumToOne() {
    // The source has pairs with counts 3 and 1. A third pair, with count 2, shares the first
    // target.
    CountOfCounts table = new CountOfCounts();
    Stream.of(3, 1, 2).forEach(table::add);
    PhraseScorer.Estimator estimator = new KneserNeyPhrases().createEstimator(table);
    PhraseScorer.PhraseCounts source = new PhraseScorer.PhraseCounts(4, 2);
    double first = estimator.estimateProbability(3, source, new PhraseScorer.PhraseCounts(5, 2));
    assertThat(first).isCloseTo((3 - 1 / 3.0) / 4 + 2 / 3.0 / 4 * 2 / 3, within(1e-12));
    assertThat(
            first + estimator.estimateProbability(1, source, new PhraseScorer.PhraseCounts(1, 1)))
        .isCloseTo(1, within(1e-12));
  }
}
