package org.tolkmt.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.tune.Metric;
import org.tolkmt.core.corpus.WhiteSpace;
import org.tolkmt.testkit.RealData;

class BleuTest {
  private final Metric bleu = new Bleu();

  @Test
  void equalsTheFormula() {
    // Precisions 6/7, 4/6, 2/5 and 1/4; the reference is a word longer.
    double expected = 100 * Math.exp(1 - 8 / 7.0) * Math.pow(6 / 7.0 * 4 / 6 * 2 / 5 / 4, 0.25);
    assertThat(bleu.score(List.of("a b c d x f g"), List.of(List.of("a b c d e f g h"))))
        .isCloseTo(expected, within(1e-9));
  }

  @Test
  void clipsToTheBestReferenceAndSmoothsMissingOrders() {
    // Papineni et al.'s example: "the" counts twice in seven.
    double expected = 100 * Math.pow(2 / 7.0 * 0.5 / 6 * 0.25 / 5 * 0.125 / 4, 0.25);
    assertThat(
            bleu.score(
                List.of("the the the the the the the"),
                List.of(List.of("the cat is on the mat"), List.of("there is a cat on the mat"))))
        .isCloseTo(expected, within(1e-9));
  }

  @Test
  void blankLinesScoreNothingAndUnequalLengthsAreAnError() {
    assertThat(bleu.score(List.of(""), List.of(List.of("a b c d")))).isZero();
    assertThat(bleu.score(List.of("a b c d"), List.of(List.of("")))).isZero();
    assertThatThrownBy(() -> bleu.score(List.of("a"), List.of(List.of("a", "b"))))
        .isInstanceOf(TolkException.class);
  }

  @Test
  void splitsAsFourPassesOfRegularExpressionsDo() {
    Random random = new Random(1);
    for (int i = 0; i < 50_000; i++) {
      String text =
          random
              .ints(random.nextInt(9), 0, 9)
              .mapToObj(k -> "a1..,-'( ".substring(k, k + 1))
              .collect(Collectors.joining());
      String expected =
          (" " + text + " ")
              .replaceAll("[\\p{Punct}&&[^-'.,]]", " $0 ")
              .replaceAll("(\\D)([.,])", "$1 $2 ")
              .replaceAll("([.,])(\\D)", " $1 $2")
              .replaceAll("(\\d)-", "$1 - ");
      assertThat(WhiteSpace.split(Tokenizer13a.addSpaces(text)))
          .as(text)
          .isEqualTo(WhiteSpace.split(expected));
    }
  }

  @Test
  void equalsSacreBleuOnWmt22() {
    assertThat(
            bleu.score(
                RealData.readLines("wmt22/de-en/hyp.Online-W.en"),
                List.of(RealData.readLines("wmt22/de-en/ref.A.en"))))
        .isCloseTo(32.5580, within(5e-5));
  }
}
