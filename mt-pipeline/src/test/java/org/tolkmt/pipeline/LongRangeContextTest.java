package org.tolkmt.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tolkmt.api.align.AlignedCorpus;
import org.tolkmt.api.align.Aligner;
import org.tolkmt.api.align.Link;
import org.tolkmt.api.search.Search;
import org.tolkmt.api.text.Corpus;
import org.tolkmt.api.text.Tokenizer;
import org.tolkmt.api.tune.Tuner;
import org.tolkmt.pipeline.config.DistortionLimitEstimator;
import org.tolkmt.testkit.Corpora;

/// Tests dependencies between source words that are too far apart for a phrase or a default jump.
class LongRangeContextTest {
  @TempDir Path directory;

  private static ParallelText generateText(int size, Function<Random, List<String>> pair) {
    Random random = new Random(1);
    List<List<String>> pairs = Stream.generate(() -> pair.apply(random)).limit(size).toList();
    return new ParallelText(
        pairs.stream().map(sides -> sides.get(0)).toList(),
        pairs.stream().map(sides -> sides.get(1)).toList());
  }

  private static String generateFillerWords(Random random, int count) {
    return random.ints(count, 0, 20).mapToObj(k -> "n" + k).collect(Collectors.joining(" "));
  }

  private static Trainer createTrainer(ParallelText text) {
    return TranslationSystem.trainer("a", "b")
        .train(text)
        .use(Tokenizer.class, "none")
        .use(Aligner.class, "ibm1")
        .use(Tuner.class, "none");
  }

  @Test
  void theJointModelDisambiguatesByAWordAtDistanceThree() {
    ParallelText text =
        generateText(
            3000,
            random -> {
              boolean river = random.nextBoolean();
              String between = generateFillerWords(random, 2);
              return List.of(
                  "bank " + between + (river ? " water" : " money"),
                  (river ? "UFER " : "BANK ") + between.toUpperCase(Locale.ROOT) + " DING");
            });
    TranslationSystem system =
        createTrainer(text)
            .preset("word-based")
            .use(Aligner.class, "diagonal")
            .use(Search.class, "cube:distortion-limit=0")
            .feature("nnjm:epochs=10")
            .into(directory);
    assertThat(system.translate("bank n3 n4 water").text()).isEqualTo("UFER N3 N4 DING");
    assertThat(system.translate("bank n3 n4 money").text()).isEqualTo("BANK N3 N4 DING");
  }

  @Test
  void theSwapFeatureMovesAVerbAndTheEstimatedDistortionLimitAllowsIt() {
    ParallelText text =
        generateText(
            1500,
            random -> {
              String subject = "s" + random.nextInt(5);
              String verb = "v" + random.nextInt(5);
              String object = generateFillerWords(random, 7 + random.nextInt(2));
              return List.of(
                  subject + " " + verb + " " + object,
                  (subject + " " + object + " " + verb).toUpperCase(Locale.ROOT));
            });
    TranslationSystem system =
        createTrainer(text)
            .preset("word-based")
            .withoutFeature("lm")
            .feature("swaps")
            .use(Search.class, "cube:distortion-limit=9")
            .into(directory.resolve("swaps"));
    assertThat(system.translate("s1 v2 n1 n2 n3 n4 n5 n6 n7").text())
        .isEqualTo("S1 N1 N2 N3 N4 N5 N6 N7 V2");

    TranslationSystem defaultSystem = createTrainer(text).into(directory.resolve("default"));
    assertThat(Integer.valueOf(defaultSystem.search().settings().get("distortion-limit")))
        .isBetween(8, 10);
  }

  @ParameterizedTest
  @CsvSource({"1,100,6", "8,5,8", "30,100,6", "30,13,10", "30,5,16"})
  void theDistortionLimitIsEstimatedFromJumpDistances(
      int jumpDistance, int jumpInterval, int expectedLimit) {
    // Each pair has one link, and so one jump from the start.
    Corpus text = Corpora.of(Collections.nCopies(1300, "a ".repeat(40)));

    assertThat(
            DistortionLimitEstimator.estimateLimit(
                new AlignedCorpus(
                    text,
                    text,
                    pair -> new int[] {Link.of(pair % jumpInterval == 0 ? jumpDistance : 0, 0)})))
        .isEqualTo(expectedLimit);
  }
}
