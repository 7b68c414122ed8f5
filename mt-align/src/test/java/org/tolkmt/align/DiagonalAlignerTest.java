package org.tolkmt.align;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.special.Gamma;
import org.junit.jupiter.api.Test;
import org.tolkmt.align.model2.AlignmentPrior;
import org.tolkmt.align.model2.DiagonalPrior;
import org.tolkmt.align.model2.Model2;
import org.tolkmt.align.model2.TranslationTable;
import org.tolkmt.api.Context;
import org.tolkmt.api.align.Aligner;
import org.tolkmt.api.align.Alignments;
import org.tolkmt.api.align.Link;
import org.tolkmt.api.text.Corpus;
import org.tolkmt.core.Plugins;
import org.tolkmt.core.corpus.Pharaoh;
import org.tolkmt.core.corpus.WhiteSpace;
import org.tolkmt.core.io.LineReader;
import org.tolkmt.testkit.Corpora;
import org.tolkmt.testkit.RealData;

class DiagonalAlignerTest {
  private static final Context CONTEXT = Plugins.defaultContext();

  @Test
  void expDigammaIsAccurate() {
    for (double x = 0.005; x < 1e7; x *= 1.7) {
      assertThat(TranslationTable.expDigamma(x))
          .isCloseTo(Math.exp(Gamma.digamma(x)), withinPercentage(0.002));
    }
  }

  private static double[] computePrior(int j, int m, int n, double tension) {
    double[] weights =
        IntStream.rangeClosed(1, n)
            .mapToDouble(i -> Math.exp(-tension * Math.abs((double) i / n - (j + 1.0) / m)))
            .toArray();
    double sum = Arrays.stream(weights).sum();
    return Arrays.stream(weights).map(weight -> weight / sum).toArray();
  }

  @Test
  void thePriorEqualsItsDefinition() {
    DiagonalPrior tabulated =
        new DiagonalPrior(6, 0, Corpora.of(List.of("a b c d e f g", "a b c d e")));
    for (int j = 0; j < 5; j++) {
      double[] actual = new double[7];
      tabulated.fill(j, 5, 7, actual);
      assertThat(actual).containsExactly(computePrior(j, 5, 7, 6), within(1e-12));
    }
  }

  /// Returns p(f, link) for NULL and then each source position, by the paper's definition.
  private static double[] computeJoint(
      Map<String, Map<String, Double>> t, List<String> source, List<String> target, int j) {
    double[] prior = computePrior(j, target.size(), source.size(), 4);
    double[] joint = new double[source.size() + 1];
    Arrays.setAll(
        joint,
        i ->
            (i == 0 ? 0.08 : 0.92 * prior[i - 1])
                * (t.isEmpty() ? 1 : t.get(i == 0 ? "" : source.get(i - 1)).get(target.get(j))));
    return joint;
  }

  @Test
  void matchesReferenceEmImplementation() {
    Random random = new Random(1);
    Corpus source = Corpora.of(Corpora.generateLines(random, 60, "e", 12, 7));
    Corpus target = Corpora.of(Corpora.generateLines(random, 60, "f", 12, 7));
    AlignmentPrior diagonal = new DiagonalPrior(4, 0.08, source, target);
    Model2 model = new Model2(source, target, 0.01, CONTEXT);
    Map<String, Map<String, Double>> t = Map.of();
    for (int iteration = 0; iteration < 3; iteration++) {
      model.train("", diagonal, 1);
      Map<String, Map<String, Double>> counts = new HashMap<>();
      for (int s = 0; s < source.size(); s++) {
        for (int j = 0; j < target.length(s); j++) {
          double[] joint = computeJoint(t, source.words(s), target.words(s), j);
          for (int i = 0; i < joint.length; i++) {
            counts
                .computeIfAbsent(i == 0 ? "" : source.words(s).get(i - 1), e -> new HashMap<>())
                .merge(target.words(s).get(j), joint[i] / Arrays.stream(joint).sum(), Double::sum);
          }
        }
      }
      for (Map<String, Double> row : counts.values()) {
        double total = row.values().stream().mapToDouble(count -> count + 0.01).sum();
        row.replaceAll((f, count) -> Math.exp(Gamma.digamma(count + 0.01) - Gamma.digamma(total)));
      }
      t = counts;
    }
    Alignments links = model.computeViterbiAlignment(diagonal, CONTEXT).toForward();
    for (int s = 0; s < source.size(); s++) {
      int[] chosen = new int[target.length(s)];
      Arrays.stream(links.links(s))
          .forEach(link -> chosen[Link.target(link)] = Link.source(link) + 1);
      for (int j = 0; j < chosen.length; j++) {
        double[] joint = computeJoint(t, source.words(s), target.words(s), j);
        assertThat(joint[chosen[j]])
            .isCloseTo(Arrays.stream(joint).max().orElseThrow(), withinPercentage(0.1));
      }
    }
  }

  @Test
  void aBlankSideGetsNoLinks() {
    Aligner.Directions links =
        new DiagonalAligner()
            .align(
                Corpora.of(List.of("a b", "", "a", "b")),
                Corpora.of(List.of("x y", "x", "", "y")),
                CONTEXT);
    for (Alignments direction : List.of(links.forward(), links.reverse())) {
      assertThat(IntStream.range(0, 4).mapToObj(direction::links).map(Pharaoh::format))
          .containsExactly("0-0 1-1", "", "", "0-0");
    }
  }

  @Test
  void growsDiagonallyThenAddsLinksOfUnalignedWords() {
    int[] forward = Pharaoh.parse(List.of("0-0", "1-1", "1-2", "0-3", "4-4"), 5, 5);
    int[] reverse = Pharaoh.parse(List.of("0-0", "1-1", "2-2", "3-0"), 5, 5);
    assertThat(Pharaoh.format(new GrowDiagFinalAnd().symmetrize(forward, reverse, 5, 5)))
        .isEqualTo("0-0 0-3 1-1 1-2 2-2 4-4");
  }

  /// fast_align has an error rate of 17.0% on the same pairs.
  @Test
  void isAsAccurateAsFastAlignOnTheHansards() {
    List<String> gold = RealData.readLines("hansards/test.en-fr.gold");
    Corpus english = readHansards("en");
    Corpus french = readHansards("fr");
    Aligner.Directions links = new DiagonalAligner().align(english, french, CONTEXT);
    double matches = 0;
    double size = 0;
    for (int s = 0; s < gold.size(); s++) {
      List<String> goldLinks = WhiteSpace.split(gold.get(s));
      size += goldLinks.stream().filter(link -> link.contains("-")).count();
      for (String link :
          WhiteSpace.split(
              Pharaoh.format(
                  new GrowDiagFinalAnd()
                      .symmetrize(
                          links.forward().links(s),
                          links.reverse().links(s),
                          english.length(s),
                          french.length(s))))) {
        matches +=
            goldLinks.contains(link) ? 2 : goldLinks.contains(link.replace('-', '?')) ? 1 : 0;
        size++;
      }
    }
    assertThat(100 * (1 - matches / size)).isLessThan(17);
  }

  private static Corpus readHansards(String language) {
    List<String> lines = new ArrayList<>(RealData.readLines("hansards/test." + language));
    try (LineReader reader =
        LineReader.open(RealData.getPath("hansards/train." + language + ".xz"), UTF_8)) {
      Stream.generate(reader::next).limit(100_000).forEach(lines::add);
    }
    return Corpora.of(lines.stream().map(line -> line.toLowerCase(Locale.ROOT)).toList());
  }
}
