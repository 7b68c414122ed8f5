package org.tolkmt.lm.feature;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tolkmt.api.align.SentencePair;
import org.tolkmt.core.corpus.Pharaoh;
import org.tolkmt.core.corpus.WhiteSpace;

class OperationsTest {
  @ParameterizedTest
  @CsvSource({
    "3,3,0-0 1-1 2-2,unit unit unit",
    "3,3,0-0 1-2 2-1,unit gap unit back unit",
    "4,4,0-1 1-0 2-2 3-3,gap unit back unit forward unit unit",
    "5,5,0-1 1-0 2-3 3-2 4-4,gap unit back unit forward gap unit back unit forward unit",
    "4,3,1-1 2-1,-10 +20 unit -13 +22"
  })
  void listsOperationsInTargetOrder(int n, int m, String links, String expected) {
    SentencePair pair =
        new SentencePair(
            IntStream.range(10, 10 + n).toArray(),
            IntStream.range(20, 20 + m).toArray(),
            Pharaoh.parse(WhiteSpace.split(links), n, m));
    assertThat(
            String.join(" ", OperationModelProvider.listOperations(pair))
                .replaceAll("[0-9a-f]{10,}", "unit"))
        .isEqualTo(expected);
  }
}
