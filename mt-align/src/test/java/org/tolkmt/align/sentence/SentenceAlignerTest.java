package org.tolkmt.align.sentence;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.tolkmt.testkit.RealData;

class SentenceAlignerTest {
  @Test
  void findsJoinedAndMissingSentencesFarFromTheDiagonal() {
    Random random = new Random(1);
    List<String> source = new ArrayList<>();
    List<String> target = new ArrayList<>();
    List<Bead> expected = new ArrayList<>();
    for (int k = 0; k < 600; k++) {
      String first = (1000 + k) + " a".repeat(5 + random.nextInt(60));
      String second = (5000 + k) + " a".repeat(5 + random.nextInt(60));
      List<String> from =
          k % 10 == 1
              ? List.of(first, second)
              : List.of(k % 10 == 2 ? first + " " + second : first);
      List<String> to =
          k >= 200 && k < 260
              ? List.of()
              : k % 10 == 2 ? List.of(first, second) : List.of(String.join(" ", from));
      if (!to.isEmpty()) {
        expected.add(
            new Bead(
                source.size(),
                source.size() + from.size(),
                target.size(),
                target.size() + to.size()));
      }
      source.addAll(from);
      to.forEach(line -> target.add(line.replace('a', 'b')));
    }
    List<Bead> actual = SentenceAligner.align(source, target);
    assertThat(expected.stream().filter(actual::contains).count())
        .isGreaterThan(expected.size() * 97L / 100);
    assertThat(actual.stream().mapToInt(Bead::getSourceSize).sum()).isEqualTo(source.size());
  }

  @Test
  void blankLinesFormTheirOwnBeads() {
    assertThat(
            SentenceAligner.align(
                List.of("Guten Tag.", "", "Wie geht es dir heute?"),
                List.of("Good day.", "How are you today?")))
        .extracting(Bead::toString)
        .containsExactly("[0]:[0]", "[1]:[]", "[2]:[1]");
    assertThat(
            SentenceAligner.align(
                List.of("It rained all day long.", "", "We stayed at home and read."),
                List.of("Es regnete den ganzen Tag, und wir lasen zu Hause.")))
        .extracting(Bead::toString)
        .containsExactly("[0, 1, 2]:[0]");
    assertThat(SentenceAligner.align(List.of(), List.of("a")))
        .containsExactly(new Bead(0, 0, 0, 1));
  }

  /** Strict F1 as Bleualign counts it: recall leaves out the beads with an empty side. */
  @Test
  void reachesAnF1OfEightyOnTheTextAndBergTestSet() {
    double correctCount = 0;
    double predictedCount = 0;
    double recalled = 0;
    double pairs = 0;
    for (int k = 0; k < 7; k++) {
      List<String> gold = RealData.readLines("sentalign/test" + k + ".defr");
      List<String> beads =
          SentenceAligner.align(
                  RealData.readLines("sentalign/test" + k + ".de"),
                  RealData.readLines("sentalign/test" + k + ".fr"))
              .stream()
              .map(Bead::toString)
              .toList();
      correctCount += beads.stream().filter(gold::contains).count();
      predictedCount += beads.size();
      recalled +=
          gold.stream().filter(bead -> !bead.contains("[]") && beads.contains(bead)).count();
      pairs += gold.stream().filter(bead -> !bead.contains("[]")).count();
    }
    assertThat(2 / (predictedCount / correctCount + pairs / recalled)).isGreaterThan(0.80);
  }

  @Test
  void extraTextAndBlankLinesDoNotChangeThePairs() {
    List<String> english = RealData.readLines("multi30k-tok/dev.en").subList(0, 500);
    List<String> german = RealData.readLines("multi30k-tok/dev.de");
    assertThat(
            SentenceAligner.align(english, german).stream()
                .filter(bead ->
                    bead.getSourceSize() == 1
                        && bead.getTargetSize() == 1
                        && bead.sourceStart() == bead.targetStart()))
        .hasSizeGreaterThan(450);
    List<String> source = RealData.readLines("sentalign/dev.de");
    List<String> target = RealData.readLines("sentalign/dev.fr");
    List<String> doubleSpaced = source.stream().flatMap(line -> Stream.of(line, "")).toList();
    assertThat(
            SentenceAligner.align(doubleSpaced, target).stream()
                .filter(SentenceAlignerTest::isPair)
                .map(bead ->
                    new Bead(
                        bead.sourceStart() / 2,
                        (bead.sourceEnd() + 1) / 2,
                        bead.targetStart(),
                        bead.targetEnd())))
        .isEqualTo(
            SentenceAligner.align(source, target).stream()
                .filter(SentenceAlignerTest::isPair)
                .toList());
  }

  private static boolean isPair(Bead bead) {
    return bead.getSourceSize() > 0 && bead.getTargetSize() > 0;
  }
}
