package org.tolkmt.testkit;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.stream.IntStream;
import org.tolkmt.api.text.Corpus;
import org.tolkmt.api.text.WordClasses;

/// The contract of [WordClasses].
public abstract class WordClassesContract extends Contract<WordClasses> {
  protected WordClassesContract(String... specs) {
    super(WordClasses.class, specs);
  }

  @ComponentTest
  void assignsEveryWordAClassAtAnyThreadCount(WordClasses classes) {
    for (Corpus text : List.of(Corpora.getAlignedCorpus().source(), Corpora.of(List.of("one")))) {
      int[] classOf = classes.cluster(text, context);
      assertEquals(text.vocabulary().size(), classOf.length);
      assertTrue(IntStream.of(classOf).allMatch(c -> c >= 0), "class ids must not be negative");
      assertArrayEquals(classOf, classes.cluster(text, context.withThreads(3)));
    }
  }
}
