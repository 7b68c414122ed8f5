package org.tolkmt.pipeline.translate;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.tolkmt.api.search.AlignedToken;
import org.tolkmt.api.search.DecoderInput;

class ConstraintEnforcerTest {
  private static List<String> enforceConstraints(DecoderInput input, AlignedToken... words) {
    return new ConstraintEnforcer(input)
            .enforce(
                Stream.of(words)
                    .map(word ->
                        new ConstraintEnforcer.Word(
                            word.text(), word.source() < 0 ? List.of() : List.of(word.source())))
                    .toList())
            .stream()
            .map(ConstraintEnforcer.SpannedWord::text)
            .toList();
  }

  @Test
  void aForcedSpanReplacesItsWordsOrFollowsItsNeighbour() {
    DecoderInput input =
        new DecoderInput(
            List.of("a", "b", "c"),
            List.of(new DecoderInput.ForcedSpan(1, 2, List.of("TERM"))),
            List.of(),
            List.of());
    assertThat(
            enforceConstraints(
                input,
                new AlignedToken("y1", 1),
                new AlignedToken("x", 0),
                new AlignedToken("y2", 1)))
        .containsExactly("TERM", "x");
    assertThat(
            enforceConstraints(
                input,
                new AlignedToken("z", 2),
                new AlignedToken("x", 0),
                new AlignedToken("so", AlignedToken.UNALIGNED)))
        .containsExactly("z", "x", "TERM", "so");
  }

  @Test
  void anyHypothesisGetsThePrefixAndEachForcedSpanOnceAndWallsKeepTheirOrder() {
    Random random = new Random(1);
    List<DecoderInput.ForcedSpan> forced =
        List.of(
            new DecoderInput.ForcedSpan(1, 2, List.of("%s")),
            new DecoderInput.ForcedSpan(3, 5, List.of("%d")));
    for (int trial = 0; trial < 2000; trial++) {
      List<String> prefix =
          random.ints(random.nextInt(4), 0, 4).mapToObj(word -> "w" + word).toList();
      AlignedToken[] words =
          random
              .ints(random.nextInt(8), -1, 6)
              .mapToObj(source -> new AlignedToken("w" + random.nextInt(4), source))
              .toArray(AlignedToken[]::new);
      List<String> output =
          enforceConstraints(
              new DecoderInput(Collections.nCopies(6, "a"), forced, prefix, List.of(2)), words);
      assertThat(output.subList(0, prefix.size())).isEqualTo(prefix);
      assertThat(output).filteredOn(word -> word.startsWith("%")).containsExactly("%s", "%d");
    }
  }
}
