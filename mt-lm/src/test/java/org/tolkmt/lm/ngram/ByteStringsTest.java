package org.tolkmt.lm.ngram;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class ByteStringsTest {
  @Test
  void assignsSameIdsAsHashMapAtAnyOffset() {
    Random random = new Random(1);
    ByteStrings strings = new ByteStrings();
    Map<String, Integer> expected = new HashMap<>();
    for (int i = 0; i < 20_000; i++) {
      byte[] bytes =
          random
              .ints(random.nextInt(24), 0, 2)
              .mapToObj(Character::toString)
              .collect(Collectors.joining())
              .getBytes(UTF_8);
      int from = random.nextInt(bytes.length + 1);
      int to = from + random.nextInt(bytes.length - from + 1);
      assertThat(strings.intern(bytes, from, to))
          .isEqualTo(
              expected.computeIfAbsent(
                  new String(bytes, from, to - from, UTF_8), key -> expected.size()));
    }
  }
}
