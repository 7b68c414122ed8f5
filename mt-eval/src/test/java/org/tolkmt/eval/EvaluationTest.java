package org.tolkmt.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tolkmt.api.Context;
import org.tolkmt.api.tune.Metric;
import org.tolkmt.core.Plugins;
import org.tolkmt.testkit.RealData;

class EvaluationTest {
  private static final Context CONTEXT = Plugins.defaultContext();

  private static Metric getMetric(String spec) {
    return CONTEXT.registry().get(Metric.class, spec);
  }

  /**
   * The figures are sacreBLEU 2.6's, and for METEOR those of NLTK with Porter's own later stemmer.
   */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
"""
      bleu|Online-W.en|AB|48.799248
      bleu:tokenize=intl,case=lc|LT22.en|A|27.067656
      bleu:tokenize=none|PROMT.en|B|32.056587
      bleu:tokenize=zh|DLUT.zh|AB|63.875573
      bleu:tokenize=char|Online-B.zh|A|50.673788
      bleu:tokenize=intl|Online-B.zh|B|43.332962
      chrf|Online-W.en|A|57.726364
      chrf|DLUT.zh|AB|53.105132
      chrf++|Lan-Bridge.en|AB|64.498211
      ter|Online-W.en|A|52.562642
      ter:case=mixed|LT22.en|AB|48.781161
      meteor|Online-W.en|AB|72.784391
""")
  void equalsReferenceImplementationsOnWmt22(
      String spec, String system, String references, double expected) {
    String directory = "wmt22/" + (system.endsWith(".zh") ? "en-zh/" : "de-en/");
    List<List<String>> texts =
        references
            .chars()
            .mapToObj(c ->
                RealData.readLines(
                    directory + "ref." + (char) c + system.substring(system.length() - 3)))
            .toList();
    assertThat(
            new Evaluation(
                    getMetric(spec),
                    List.of(RealData.readLines(directory + "hyp." + system)),
                    texts,
                    CONTEXT)
                .score(0))
        .isCloseTo(expected, within(5e-5));
  }

  @ParameterizedTest
  @CsvSource({
    // Snover et al.'s example: a shift, two substitutions and an insertion.
    "ter,THIS WEEK THE SAUDIS denied information published in the new york times,SAUDI ARABIA denied THIS WEEK information published in the AMERICAN new york times,30.7692",
    "ter,a b,'',100",
    "ter,'','',0",
    "ter,'',a b,100",
    "chrf,ab,a b c,63.6364",
    "chrf++,'',a,0",
    "bleu,a b,a b c,60.6531",
    // Three matches, by word, stem and synonym, in two chunks.
    "meteor,car the jumped,the jumping auto,85.1852",
    "meteor:language=other,car the jumped,the jumping auto,16.6667"
  })
  void scoresASentenceAsByHand(String spec, String translation, String reference, double expected) {
    assertThat(
            new Evaluation(
                    getMetric(spec),
                    List.of(List.of(translation)),
                    List.of(List.of(reference)),
                    CONTEXT)
                .computeSentenceScores(0)[0])
        .isCloseTo(expected, within(1e-4));
  }

  @Test
  void theIntervalIsTheBinomialOneAndOnlyRealDifferencesAreSignificant() {
    IntFunction<List<String>> rightUpTo =
        limit -> IntStream.range(0, 400).mapToObj(i -> i < limit ? "a" : "b").toList();
    List<String> chance = new ArrayList<>(rightUpTo.apply(202));
    Collections.shuffle(chance, new Random(1));
    List<Evaluation.Significance> tests =
        new Evaluation(
                getMetric("ter"),
                List.of(rightUpTo.apply(200), rightUpTo.apply(200), chance, rightUpTo.apply(230)),
                List.of(rightUpTo.apply(400)),
                CONTEXT)
            .computeSignificance();
    assertThat(tests.get(0).margin()).isCloseTo(100 * 1.96 * 0.5 / 20, withinPercentage(10));
    assertThat(tests.get(1).p()).isEqualTo(1);
    assertThat(tests.get(2).p()).isGreaterThan(0.2);
    assertThat(tests.get(3).p()).isLessThan(0.01);
  }

  @Test
  void minimumBayesRiskPrefersTheConsensusToTheMode() {
    double[] merits =
        new MinimumBayesRisk()
            .createRanker(CONTEXT.registry())
            .rescore(
                "",
                List.of("x y z w", "a b c d", "a b c d e", "a b c d f"),
                new double[] {-1, -1.01, -1.02, -1.02});
    assertThat(merits[1])
        .isEqualTo(Arrays.stream(merits).max().orElseThrow())
        .isGreaterThan(merits[0]);
  }
}
