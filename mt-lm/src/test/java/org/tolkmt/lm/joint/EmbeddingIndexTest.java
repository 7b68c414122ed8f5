package org.tolkmt.lm.joint;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.tolkmt.api.align.Link;

class EmbeddingIndexTest {
  @Test
  void affiliationIsMiddleAlignedPositionOrInherited() {
    int[] links = {Link.of(0, 1), Link.of(1, 1), Link.of(2, 1), Link.of(3, 3), Link.of(4, 3)};
    assertThat(EmbeddingIndex.computeAffiliations(links, 6)).containsExactly(1, 1, 3, 3, 3, 3);
    assertThat(EmbeddingIndex.computeAffiliations(new int[0], 2)).containsExactly(0, 0);
  }
}
