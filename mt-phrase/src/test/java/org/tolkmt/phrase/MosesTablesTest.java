package org.tolkmt.phrase;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tolkmt.api.CountOfCounts;
import org.tolkmt.api.align.AlignedCorpus;
import org.tolkmt.api.phrase.PhraseScorer;
import org.tolkmt.core.Plugins;
import org.tolkmt.core.corpus.MosesText;
import org.tolkmt.core.corpus.Pharaoh;
import org.tolkmt.core.corpus.WhiteSpace;
import org.tolkmt.core.io.LineReader;
import org.tolkmt.testkit.Corpora;
import org.tolkmt.testkit.RealData;

class MosesTablesTest {
  private static final String TRAINED = "formats/moses-model/trained-fr-en/";

  @TempDir Path directory;

  private final List<String> source = new ArrayList<>();
  private final List<String> target = new ArrayList<>();
  private final List<String> links = new ArrayList<>();

  private void addSentencePairs(int times, String sourceLine, String targetLine, String linkLine) {
    source.addAll(Collections.nCopies(times, sourceLine));
    target.addAll(Collections.nCopies(times, targetLine));
    links.addAll(Collections.nCopies(times, linkLine));
  }

  private List<String> trainPhraseTable(PhraseScorer scorer) {
    AlignedCorpus corpus =
        new AlignedCorpus(
            Corpora.of(source),
            Corpora.of(target),
            pair -> Pharaoh.parse(WhiteSpace.split(links.get(pair)), 999, 999));
    MosesTables.write(
        corpus,
        new ConsistentExtractor(),
        scorer,
        directory.resolve("phrases.gz"),
        directory.resolve("reordering"),
        Plugins.defaultContext());
    assertThat(directory.toFile().list()).containsExactlyInAnyOrder("phrases.gz", "reordering");
    return LineReader.readAll(directory.resolve("phrases.gz"), UTF_8);
  }

  private List<String> readReorderingTable() {
    return LineReader.readAll(directory.resolve("reordering"), UTF_8);
  }

  @Test
  void computesRelativeFrequencies() {
    addSentencePairs(17, "im Haus", "in the house", "0-0 0-1 1-2");
    addSentencePairs(12, "im Haus", "at home", "0-0 1-1");
    addSentencePairs(11, "im Haus", "indoors", "0-0 1-0");
    assertThat(
            trainPhraseTable(new RelativeFrequency()).stream()
                .filter(line -> line.startsWith("im Haus |||"))
                .map(line -> MosesText.splitFields(line).get(2).get(2))
                .map(Double::valueOf))
        .containsExactly(12 / 40.0, 17 / 40.0, 11 / 40.0);
  }

  @Test
  void lexicalWeightsAverageOverLinksAndUseNull() {
    addSentencePairs(1, "a b", "x y", "0-0 1-0");
    addSentencePairs(3, "a", "z", "0-0");
    // lex(f|e) = w(a|x) w(b|x) = 1/2 * 1/2, and lex(e|f) = (w(x|a) + w(x|b)) / 2 * w(y|NULL).
    assertThat(trainPhraseTable(new RelativeFrequency()))
        .containsExactly(
            "a b ||| x y ||| 1 0.25 0.5 0.625 ||| 0-0 1-0 ||| 1 2 1 ||| |||",
            "a b ||| x ||| 1 0.25 0.5 0.625 ||| 0-0 1-0 ||| 1 2 1 ||| |||",
            "a ||| z ||| 1 1 1 0.75 ||| 0-0 ||| 3 3 3 ||| |||");
  }

  @Test
  void computesWordBasedOrientations() {
    addSentencePairs(1, "a |", "y x", "0-1 1-0");
    assertThat(trainPhraseTable(new RelativeFrequency())).hasSize(3);
    assertThat(readReorderingTable())
        .containsExactly(
            "&#124; ||| y ||| 0.2 0.2 0.6 0.2 0.6 0.2",
            "a &#124; ||| y x ||| 0.6 0.2 0.2 0.6 0.2 0.2",
            "a ||| x ||| 0.2 0.6 0.2 0.2 0.2 0.6");
  }

  @Test
  void goodTuringDiscountsOnlyRarePairs() {
    CountOfCounts pairs = new CountOfCounts();
    Map.of(1, 10_000, 2, 2000, 3, 1000)
        .forEach((count, types) -> IntStream.range(0, types).forEach(i -> pairs.add(count)));
    PhraseScorer.Estimator estimator = new GoodTuring().createEstimator(pairs);
    PhraseScorer.PhraseCounts side = new PhraseScorer.PhraseCounts(100, 5);
    assertThat(estimator.estimateProbability(1, side, side))
        .isCloseTo(2 * 2000 / 10_000.0 / 100, withinPercentage(0.1));
    assertThat(estimator.estimateProbability(2, side, side))
        .isCloseTo(3 * 1000 / 2000.0 / 100, withinPercentage(0.1));
    assertThat(estimator.estimateProbability(20, side, side)).isEqualTo(0.2);
  }

  @Test
  void matchesMosesTables() {
    source.addAll(RealData.readLines(TRAINED + "corpus/train-data-clean.fr"));
    target.addAll(RealData.readLines(TRAINED + "corpus/train-data-clean.en"));
    links.addAll(RealData.readLines(TRAINED + "model/aligned.grow-diag-final-and"));
    // Moses' tie-breaking between equally frequent alignments has changed since it wrote this
    // table.
    assertSameTable(
        trainPhraseTable(new RelativeFrequency()),
        RealData.readLines(TRAINED + "model/phrase-table.gz"),
        0,
        12);
    // Moses wrote this table with six decimals, and the phrase table with six significant digits.
    assertSameTable(
        readReorderingTable(),
        RealData.readLines(TRAINED + "model/reordering-table.wbe-msd-bidirectional-fe.gz"),
        1e-6,
        0);
  }

  private static void assertSameTable(
      List<String> actualLines,
      List<String> expectedLines,
      double tolerance,
      int expectedTieCount) {
    int tieCount = 0;
    assertThat(actualLines).hasSameSizeAs(expectedLines);
    for (int i = 0; i < actualLines.size(); i++) {
      List<List<String>> expected = MosesText.splitFields(expectedLines.get(i));
      List<List<String>> actual = MosesText.splitFields(actualLines.get(i));
      List<String> scores = actual.set(2, expected.get(2));
      boolean tie = actual.size() > 3 && !actual.set(3, expected.get(3)).equals(expected.get(3));
      tieCount += tie ? 1 : 0;
      assertThat(actual.subList(0, expected.size())).isEqualTo(expected);
      // The lexical weights, at the odd indices, depend on the alignment.
      for (int k = 0; k < scores.size(); k += tie ? 2 : 1) {
        double score = Double.parseDouble(expected.get(2).get(k));
        double lastDigit = Math.pow(10, Math.floor(Math.log10(score)) - 5);
        assertThat(Double.parseDouble(scores.get(k)))
            .as(expectedLines.get(i))
            .isCloseTo(score, within(tolerance + 1.01 * lastDigit));
      }
    }
    assertThat(tieCount).isEqualTo(expectedTieCount);
  }
}
