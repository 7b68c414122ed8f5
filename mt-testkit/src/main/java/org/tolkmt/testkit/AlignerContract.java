package org.tolkmt.testkit;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.tolkmt.api.align.AlignedCorpus;
import org.tolkmt.api.align.Aligner;
import org.tolkmt.api.align.Alignments;
import org.tolkmt.api.align.Link;
import org.tolkmt.api.align.SentencePair;
import org.tolkmt.api.text.Corpus;

/// The contract of an [Aligner].
public abstract class AlignerContract extends Contract<Aligner> {
  protected AlignerContract(String... specs) {
    super(Aligner.class, specs);
  }

  @ComponentTest
  void alignsAWordForWordTranslationAtAnyThreadCount(Aligner aligner) {
    AlignedCorpus corpus = Corpora.getAlignedCorpus();
    Aligner.Directions singleThreaded = aligner.align(corpus.source(), corpus.target(), context);
    Aligner.Directions multiThreaded =
        aligner.align(corpus.source(), corpus.target(), context.withThreads(3));
    for (Function<Aligner.Directions, Alignments> direction :
        List.<Function<Aligner.Directions, Alignments>>of(
            Aligner.Directions::forward, Aligner.Directions::reverse)) {
      long correctCount = 0;
      for (int sentence = 0; sentence < corpus.size(); sentence++) {
        SentencePair pair = corpus.get(sentence);
        int[] links = direction.apply(singleThreaded).links(sentence);
        assertLinks(links, pair.source().length, pair.target().length);
        assertArrayEquals(
            links,
            direction.apply(multiThreaded).links(sentence),
            "the alignment depends on the thread count");
        correctCount +=
            IntStream.of(links)
                .filter(link -> pair.isAligned(Link.source(link), Link.target(link)))
                .count();
      }
      assertTrue(
          correctCount > corpus.source().getTokenCount() / 2,
          "only " + correctCount + " links are correct; is the source position first?");
    }
  }

  @ComponentTest
  void acceptsEmptySentencesAndExtremeLengthRatios(Aligner aligner) {
    Corpus source = Corpora.of(List.of("a b", "", "a", "b ".repeat(30)));
    Corpus target = Corpora.of(List.of("x y", "x", "", "y"));
    Aligner.Directions directions = aligner.align(source, target, context);
    for (int pair = 0; pair < source.size(); pair++) {
      assertLinks(directions.forward().links(pair), source.length(pair), target.length(pair));
      assertLinks(directions.reverse().links(pair), source.length(pair), target.length(pair));
    }
  }
}
