package org.tolkmt.phrase;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.tolkmt.api.align.Link;
import org.tolkmt.api.align.SentencePair;
import org.tolkmt.api.phrase.PhraseExtractor;
import org.tolkmt.core.Plugins;

class ConsistentExtractorTest {
  @Test
  void matchesBruteForceOnRandomAlignments() {
    Random random = new Random(1);
    for (int trial = 0; trial < 300; trial++) {
      int n = 1 + random.nextInt(8);
      int m = 1 + random.nextInt(8);
      int limit = 1 + random.nextInt(7);
      int[] links =
          IntStream.generate(() -> Link.of(random.nextInt(n), random.nextInt(m)))
              .limit(random.nextInt(8))
              .distinct()
              .sorted()
              .toArray();
      List<List<Integer>> expected = new ArrayList<>();
      for (int[] f : listSpans(n, limit)) {
        for (int[] e : listSpans(m, limit)) {
          IntPredicate inSource = link -> f[0] <= Link.source(link) && Link.source(link) < f[1];
          IntPredicate inTarget = link -> e[0] <= Link.target(link) && Link.target(link) < e[1];
          if (Arrays.stream(links).anyMatch(inSource)
              && Arrays.stream(links)
                  .allMatch(link -> inSource.test(link) == inTarget.test(link))) {
            expected.add(List.of(f[0], f[1], e[0], e[1]));
          }
        }
      }
      List<List<Integer>> actual = new ArrayList<>();
      Plugins.defaultContext()
          .registry()
          .get(PhraseExtractor.class, "consistent:max-length=" + limit)
          .extract(
              new SentencePair(new int[n], new int[m], links),
              (a, b, c, d) -> actual.add(List.of(a, b, c, d)));
      assertThat(actual).containsExactlyInAnyOrderElementsOf(expected);
    }
  }

  private static List<int[]> listSpans(int length, int limit) {
    return IntStream.range(0, length)
        .boxed()
        .flatMap(start ->
            IntStream.rangeClosed(start + 1, Math.min(length, start + limit))
                .mapToObj(end -> new int[] {start, end}))
        .toList();
  }
}
