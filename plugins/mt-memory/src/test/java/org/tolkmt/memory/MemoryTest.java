package org.tolkmt.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tolkmt.api.align.AlignedCorpus;
import org.tolkmt.api.align.Alignments;
import org.tolkmt.api.decode.Engine;
import org.tolkmt.api.search.Decoder;
import org.tolkmt.api.search.DecoderInput;
import org.tolkmt.api.search.Hypothesis;
import org.tolkmt.api.text.Corpus;
import org.tolkmt.core.Plugins;
import org.tolkmt.core.corpus.Pharaoh;
import org.tolkmt.core.corpus.WhiteSpace;
import org.tolkmt.pipeline.Constraints;
import org.tolkmt.pipeline.Corrections;
import org.tolkmt.pipeline.ParallelText;
import org.tolkmt.pipeline.TranslationSystem;
import org.tolkmt.testkit.Corpora;
import org.tolkmt.testkit.EngineContract;

class MemoryTest {
  @TempDir Path directory;

  @Nested
  class TheEngine extends EngineContract {}

  /// A reference Levenshtein distance, independent of the implementation under test.
  private static int computeEditDistance(int[] a, int[] b) {
    int[] row = IntStream.rangeClosed(0, b.length).toArray();
    for (int word : a) {
      int diagonal = row[0]++;
      for (int j = 1; j <= b.length; j++) {
        int substitutionCost = diagonal + (word == b[j - 1] ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(substitutionCost, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[b.length];
  }

  /// With a small vocabulary, the postings exceed the budget and frequent words are skipped.
  @ParameterizedTest
  @CsvSource({"3000,200", "100000,12"})
  void matchesFullScanFromSimilarityThresholdUp(int corpusSize, int vocabularySize) {
    Random random = new Random(1);
    Corpus corpus = Corpora.of(Corpora.generateLines(random, corpusSize, "w", vocabularySize, 14));
    Examples.write(
        new AlignedCorpus(corpus, corpus, Alignments.NONE),
        directory.resolve("examples"),
        Plugins.defaultContext());
    NearestExamples nearest =
        new NearestExamples(new Examples(directory.resolve("examples"), Arena.ofAuto()));
    int matchCount = 0;
    for (int trial = 0; trial < 60; trial++) {
      int[] query =
          Arrays.stream(corpus.sentence(random.nextInt(corpusSize)))
              .map(word -> random.nextInt(4) == 0 ? random.nextInt(vocabularySize / 2) - 1 : word)
              .toArray();
      List<Float> expected =
          IntStream.range(0, corpusSize)
              .mapToObj(corpus::sentence)
              .map(other ->
                  (float) (Math.max(query.length, other.length) - computeEditDistance(query, other))
                      / Math.max(query.length, other.length))
              .filter(similarity -> similarity >= 0.7f)
              .sorted(Comparator.reverseOrder())
              .limit(3)
              .toList();
      assertThat(
              nearest.findMatches(query, 3).stream()
                  .map(NearestExamples.Match::similarity)
                  .filter(similarity -> similarity >= 0.7f))
          .containsExactlyElementsOf(expected);
      matchCount += expected.size();
    }
    assertThat(matchCount).isGreaterThan(30);
  }

  @Test
  void repairsMismatchWithFragmentsAtAlignedPosition() {
    Corpus source =
        Corpora.of(List.of("he has bought a book on politics today", "a notebook", "she sleeps"));
    Corpus target =
        Corpora.of(
            List.of("er hat heute ein Buch über Politik gekauft", "ein Heft", "sie schläft"));
    List<String> alignments = List.of("0-0 1-1 2-7 3-3 4-4 5-5 6-6 7-2", "0-0 1-1", "0-0 1-1");
    Examples.write(
        new AlignedCorpus(
            source, target, pair -> Pharaoh.parse(WhiteSpace.split(alignments.get(pair)), 9, 9)),
        directory.resolve("examples"),
        Plugins.defaultContext());
    MemoryModel model =
        new MemoryModel(
            new Examples(directory.resolve("examples"), Arena.ofAuto()),
            source.vocabulary(),
            target.vocabulary());
    DecoderInput input =
        DecoderInput.of(WhiteSpace.split("she has bought a notebook on politics today"));

    Decoder decoder = new ExampleDecoder(model, 5, true);
    Hypothesis best = decoder.decode(input, 1).get(0);
    assertThat(String.join(" ", best.tokens()))
        .isEqualTo("sie hat heute ein Heft über Politik gekauft");
    assertThat(best.explain().lines())
        .startsWith(" 75%  he has bought a book on politics today")
        .contains("      [she] for [he]: sie");
    assertThat(new ExampleDecoder(model, 5, false).decode(input, 1).get(0).tokens())
        .isEqualTo(target.words(0));
    assertThat(decoder.decode(DecoderInput.of(List.of("xyz")), 1).get(0).tokens())
        .containsExactly("xyz");
  }

  @Test
  void trainsFromRawTextAndKeepsPlaceholdersInOrder() {
    ParallelText text =
        new ParallelText(
            List.of(
                "The dog sees the cat.",
                "The cat sees the dog.",
                "The dog sleeps.",
                "The cat sleeps.",
                "The bird sleeps."),
            List.of(
                "Le chien voit le chat.",
                "Le chat voit le chien.",
                "Le chien dort.",
                "Le chat dort.",
                "Le oiseau dort."));
    try (TranslationSystem system =
        TranslationSystem.trainer("en", "fr")
            .use(Engine.class, "memory")
            .train(text)
            .into(directory)) {
      assertThat(system.translate("The dog sleeps. The cat sees the bird.").text())
          .isEqualTo("Le chien dort. Le chat voit le oiseau.");
      assertThat(system.translate("The %s sees the %d.").text()).isEqualTo("Le %s voit le %d.");
      assertThat(system.translate("The <b>bird</b> sleeps.").text())
          .isEqualTo("Le <b>oiseau</b> dort.");
      assertThat(
              system.translate("The dog sees the cat.", Constraints.NONE.prefix("Un chien")).text())
          .isEqualTo("Un chien voit le chat.");
      system.corrections().add(List.of(new Corrections.Pair("The bird sleeps.", "L'oiseau dort.")));
      assertThat(system.translate("The bird sleeps.").text()).isEqualTo("L'oiseau dort.");
    }
  }
}
