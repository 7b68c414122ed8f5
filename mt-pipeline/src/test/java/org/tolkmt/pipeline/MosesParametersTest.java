package org.tolkmt.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tolkmt.api.Context;
import org.tolkmt.api.Spec;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.search.SpanPair;
import org.tolkmt.api.text.Vocabulary;
import org.tolkmt.core.Plugins;
import org.tolkmt.core.corpus.FrequencyRanks;

/** Each parameter of a {@code moses.ini} is honoured or rejected. In test data, ~ is a newline. */
class MosesParametersTest {
  private static final Context CONTEXT = Plugins.defaultContext();
  private static final String INI =
      """
      [feature]
      UnknownWordPenalty
      PhraseDictionaryMemory name=TM num-features=1 path=table
      [weight]
      TM= 1
      """;

  @TempDir Path directory;

  @BeforeEach
  void writeModelFiles() throws IOException {
    writeFile("table", "a ||| A ||| 0.5~b ||| B ||| 0.5~a b ||| AB ||| 0.9");
    writeFile(
        "lm",
        "\\data\\~ngram 1=3~ngram 2=1~~\\1-grams:~-1\t<s>\t-1~-1\t</s>~-1\tA\t-1~~"
            + "\\2-grams:~-0.5\t<s> A~~\\end\\");
  }

  private Path writeFile(String name, String text) throws IOException {
    return Files.writeString(directory.resolve(name), text.replace('~', '\n') + "\n");
  }

  private TranslationSystem importModel(String additions) throws IOException {
    Moses.importModel(writeFile("moses.ini", INI + additions), directory.resolve("model"), CONTEXT);
    return TranslationSystem.load(directory.resolve("model"));
  }

  private TranslationSystem exportAndImport() {
    Moses.exportModel(directory.resolve("model"), directory.resolve("export"), CONTEXT);
    Moses.importModel(directory.resolve("export/moses.ini"), directory.resolve("copy"), CONTEXT);
    return TranslationSystem.load(directory.resolve("copy"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          [threads]~4; beam:beam=200,distortion-limit=-1,table-limit=20
          [stack]~5000; beam:beam=5000
          [stack]~0; beam:beam=0
          [beam-threshold]~0.25; beam:threshold=0.25
          [search-algorithm]~1~[cube-pruning-diversity]~0; cube:pop-limit=1000,stack-size=0
          [search-algorithm]~1~[cube-pruning-pop-limit]~70~[stack]~9; cube:pop-limit=70,stack-size=9
          [search-algorithm]~1~[beam-threshold]~0.25; cube:stack-threshold=0.25
          [drop-unknown]~false~[distortion-limit]~3; beam:distortion-limit=3
          """)
  void searchParametersAreImportedAndExported(String sections, String search) throws IOException {
    TranslationSystem system = importModel(sections);
    Spec expected = Spec.parse(search);
    assertThat(system.search().name()).isEqualTo(expected.name());
    assertThat(system.search().settings()).containsAllEntriesOf(expected.settings());
    assertThat(system.translate("a b").text()).isEqualTo("AB");
    assertThat(exportAndImport().search()).isEqualTo(system.search());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          [cube-pruning-diversity]~5; [cube-pruning-diversity] '5'
          [xml-input]~exclusive; the only supported value is pass-through
          [drop-unknown]~1; [drop-unknown] '1'
          [weight-file]~sparse; does not support [weight-file]
          [stack]~10~20; [stack] takes one value
          [max-phrase-length]~0; must be a positive integer
          [mapping]~0 T 1; one phrase table for each decoding path
          F= 1~[feature]~PhrasePenalty name=F per-phrase-table=1; with per-phrase-table=1
          F= 1~[feature]~UnknownWordPenalty name=F prefix=UNK; with prefix=UNK
          F= 1~[feature]~WordPenalty name=F tuneable=false; with tuneable=false
          F= 1~[feature]~WordPenalty name=F num-features=2; num-features=2, but F has 1
          F= 1~[feature]~WordPenalty name=F name=F; duplicate argument 'name'
          F= 1~[feature]~SRILM name=F path=lm order=1; line 8: Tolk cannot truncate
          F= 1~[feature]~IRSTLM name=F path=lm dub=100000; with dub=100000
          F= 1~[feature]~KENLM name=F path=lm oov-feature=1; with oov-feature=1
          F= 1~[feature]~LexicalReordering name=F type=hier-mslr-bidirectional-fe; with type=hier-mslr
          F= 1~[feature]~LexicalReordering name=F type=hier-msd-bidirectional-fe sparse-x=1; with sparse-x=1
          F= 1~[feature]~PhraseDictionaryMemory name=F num-features=1 path=table; 0 lines in [mapping]
          F= 1~[mapping]~0 T 0~1 T 1~[feature]~PhraseDictionaryMemory name=F path=table table-limit=5; limits 20, 5
          """)
  void anUnsupportedParameterIsAnError(String additions, String message) {
    assertThatThrownBy(() -> importModel(additions))
        .isInstanceOf(TolkException.class)
        .hasMessageContainingAll("moses.ini", message);
  }

  @Test
  void kenlmIgnoresItsOrderArgument() throws IOException {
    assertThat(importModel("F= 1~[feature]~KENLM name=F path=lm order=1").translate("a").score())
        .isCloseTo(Math.log(0.5) + Math.log(10) * (-0.5 - 1 - 1), within(1e-4));
  }

  @Test
  void passThroughTreatsTagsAsWords() throws IOException {
    assertThat(importModel("[xml-input]~pass-through").translate("a <i> b </i>").score())
        .isCloseTo(2 * Math.log(0.5) - 200, within(1e-3));
  }

  @Test
  void phrasesAboveTheMaximumLengthAreNotUsed() throws IOException {
    String phrase = "a ".repeat(21).strip();
    writeFile("table", "a ||| A ||| 0.5~a a ||| AA ||| 0.5~" + phrase + " ||| LONG ||| 1");
    assertThat(importModel("[max-phrase-length]~1").translate("a a").text()).isEqualTo("A A");
    assertThat(importModel("").translate(phrase).text()).contains("AA").doesNotContain("LONG");
    assertThat(importModel("[max-phrase-length]~21").translate(phrase).text()).isEqualTo("LONG");
    assertThat(exportAndImport().translate(phrase).text()).isEqualTo("LONG");
  }

  @Test
  void hierarchicalReorderingScoresEveryPermutationAsDefined() throws IOException {
    Random random = new Random(1);
    double[][] probabilities = new double[5][6];
    StringBuilder table = new StringBuilder();
    StringBuilder orientations = new StringBuilder();
    for (int word = 0; word < probabilities.length; word++) {
      String pair = "f" + word + " ||| e" + word + " |||";
      table.append(pair).append(" 1~");
      orientations.append(pair);
      for (int i = 0; i < 6; i++) {
        probabilities[word][i] = (1 + random.nextInt(99)) / 100.0;
        orientations.append(' ').append(probabilities[word][i]);
      }
      orientations.append('~');
    }
    writeFile("table", table.toString());
    writeFile("orientations", orientations.toString());
    TranslationSystem imported =
        importModel(
            "R= 1 1 1 1 1 1~[stack]~0~[beam-threshold]~0~[feature]~"
                + "LexicalReordering name=R type=hier-msd-bidirectional-fe path=orientations");
    for (TranslationSystem system : List.of(imported, exportAndImport())) {
      List<Translation> translations = system.translate("f0 f1 f2 f3 f4", 200);
      assertThat(translations).hasSize(120);
      for (Translation translation : translations) {
        int[] order =
            translation.sentences().get(0).spans().stream()
                .mapToInt(SpanPair::sourceStart)
                .toArray();
        assertThat(translation.score())
            .as(translation.text())
            .isCloseTo(scorePermutation(order, probabilities), within(1e-3));
      }
    }
  }

  /**
   * Backward, a word is oriented against the longest run of preceding words that reduces to one
   * block. Forward, the orientation is discontinuous if the adjacent position is already covered.
   */
  private static double scorePermutation(int[] order, double[][] probabilities) {
    double score = Math.log(probabilities[order[0]][order[0] == 0 ? 0 : 2]);
    BitSet covered = new BitSet();
    for (int i = 1; i < order.length; i++) {
      int previous = order[i - 1];
      int current = order[i];
      covered.set(previous);
      int first = 0;
      while (!isReducible(order, first, i)) {
        first++;
      }
      int min = IntStream.range(first, i).map(k -> order[k]).min().orElseThrow();
      int backward = current == min + i - first ? 0 : current == min - 1 ? 1 : 2;
      int step = current > previous ? 1 : -1;
      int forward = covered.get(previous + step) ? 2 : step == 1 ? 0 : 1;
      score += Math.log(probabilities[current][backward] * probabilities[previous][3 + forward]);
    }
    return score;
  }

  /** Whether a range is one word, or two reducible ranges that are adjacent in the source. */
  private static boolean isReducible(int[] order, int start, int end) {
    int[] sorted = IntStream.range(start, end).map(k -> order[k]).sorted().toArray();
    return sorted.length == 1
        || (sorted[sorted.length - 1] - sorted[0] == sorted.length - 1
            && IntStream.range(start + 1, end)
                .anyMatch(k -> isReducible(order, start, k) && isReducible(order, k, end)));
  }

  @Test
  void tuningOnAPrefixNeedsTheLanguages() throws IOException {
    writeFile("dev.fr", "a b a b~b a b a");
    writeFile("dev.en", "AB AB~B AB A");
    importModel("");
    Path model = directory.resolve("model");
    Retuner retuner = TranslationSystem.retuner(model);
    assertThatThrownBy(() -> retuner.tune(directory.resolve("dev"), UTF_8))
        .hasMessageContainingAll("--src and --tgt", "Moses.importModel");
    Moses.importModel(directory.resolve("moses.ini"), model, "fr", "en", CONTEXT);
    try (TranslationSystem tuned = retuner.tune(directory.resolve("dev"), UTF_8)) {
      assertThat(tuned.sourceLanguage()).isEqualTo(Locale.FRENCH);
      assertThat(tuned.targetLanguage()).isEqualTo(Locale.ENGLISH);
    }
  }

  @Test
  void withoutCountsTheNumberOfEntriesRanksAWord() throws IOException {
    writeFile("table", "a ||| A ||| 1~b ||| B ||| 0.5~b ||| C ||| 0.5~c ||| C ||| 1");
    TranslationSystem system = importModel("");
    assertThat(FrequencyRanks.rankSourceWords(system.browser().getLogLinearModel()).word(0))
        .isEqualTo("b");
    assertThat(FrequencyRanks.rankTargetWords(system.browser().getLogLinearModel()).word(0))
        .isEqualTo("C");
  }

  @Test
  void correctionsUseFrequencyRanksWhateverTheOrderOfTheTable() throws IOException {
    List<String> lines = new ArrayList<>();
    for (int rank = 0; rank < 400; rank++) {
      lines.add("f%s ||| e%1$s ||| 1 ||| 0-0 ||| %s %2$s %2$s".formatted(rank, 1000 - rank));
    }
    Collections.shuffle(lines, new Random(1));
    writeFile("table", String.join("~", lines));
    TranslationSystem system = importModel("").withLearning();
    Vocabulary ranks = FrequencyRanks.rankSourceWords(system.browser().getLogLinearModel());
    assertThat(IntStream.range(0, 400)).allMatch(rank -> ranks.id("f" + rank) == rank);
    system.corrections().add(List.of(new Corrections.Pair("f0 f100 f300", "e0 e100 e300")));
    // The bonus is proportional to rank / (rank + 300): 0, 1/4 and 1/2.
    assertThat(system.translate("f0").score()).isZero();
    assertThat(system.translate("f300").score())
        .isPositive()
        .isCloseTo(2 * system.translate("f100").score(), within(1e-4));
  }
}
