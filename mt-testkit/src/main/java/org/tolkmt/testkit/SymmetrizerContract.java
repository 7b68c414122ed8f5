package org.tolkmt.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.Random;
import org.tolkmt.api.align.Symmetrizer;

/// The contract of a [Symmetrizer].
public abstract class SymmetrizerContract extends Contract<Symmetrizer> {
  protected SymmetrizerContract(String... specs) {
    super(Symmetrizer.class, specs);
  }

  @ComponentTest
  void keepsTheIntersectionOfBothDirections(Symmetrizer symmetrizer) {
    Random random = new Random(1);
    for (int trial = 0; trial < 200; trial++) {
      int[] forward = Corpora.generateLinks(random, 5, 7);
      int[] reverse = Corpora.generateLinks(random, 5, 7);
      int[] links = symmetrizer.symmetrize(forward.clone(), reverse.clone(), 5, 7);
      assertLinks(links, 5, 7);
      for (int link : forward) {
        assertTrue(
            Arrays.binarySearch(reverse, link) < 0 || Arrays.binarySearch(links, link) >= 0,
            "a link of both directions must be kept");
      }
    }
    assertEquals(0, symmetrizer.symmetrize(new int[0], new int[0], 0, 3).length);
  }
}
