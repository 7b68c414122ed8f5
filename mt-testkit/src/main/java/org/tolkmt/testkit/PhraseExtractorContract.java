package org.tolkmt.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.tolkmt.api.align.SentencePair;
import org.tolkmt.api.phrase.PhraseExtractor;

/// The contract of a [PhraseExtractor].
public abstract class PhraseExtractorContract extends Contract<PhraseExtractor> {
  protected PhraseExtractorContract(String... specs) {
    super(PhraseExtractor.class, specs);
  }

  @ComponentTest
  void extractsDistinctSpansWithinThePair(PhraseExtractor extractor) {
    Random random = new Random(1);
    int extractedCount = 0;
    for (int trial = 0; trial < 200; trial++) {
      SentencePair pair =
          new SentencePair(new int[6], new int[8], Corpora.generateLinks(random, 6, 8));
      List<List<Integer>> extracted = extractSpans(extractor, pair);
      assertEquals(extracted, extractSpans(extractor, pair), "extraction must be deterministic");
      assertEquals(
          extracted.size(), Set.copyOf(extracted).size(), "each phrase pair must be reported once");
      extractedCount += extracted.size();
    }
    assertTrue(extractedCount > 0, "no phrase pair was extracted");
  }

  private static List<List<Integer>> extractSpans(PhraseExtractor extractor, SentencePair pair) {
    List<List<Integer>> spans = new ArrayList<>();
    extractor.extract(
        pair,
        (sourceStart, sourceEnd, targetStart, targetEnd) -> {
          assertTrue(
              0 <= sourceStart && sourceStart < sourceEnd && sourceEnd <= pair.source().length,
              "the source span is empty or out of range");
          assertTrue(
              0 <= targetStart && targetStart < targetEnd && targetEnd <= pair.target().length,
              "the target span is empty or out of range");
          spans.add(List.of(sourceStart, sourceEnd, targetStart, targetEnd));
        });
    return spans;
  }
}
