package org.tolkmt.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tolkmt.api.decode.LogLinearModel;
import org.tolkmt.api.search.FeatureVector;

class TranslationSystemTest {
  private static final String LINE = "Le chat noir voit le vélo.";

  @TempDir static Path directory;
  private static TranslationSystem system;

  @BeforeAll
  static void trainModel() throws IOException {
    ToyLanguage.createTrainer()
        .tune(ToyLanguage.generateText(30, 2))
        .into(directory.resolve("made"))
        .close();
    system =
        TranslationSystem.load(Files.move(directory.resolve("made"), directory.resolve("moved")));
  }

  @Test
  void translatesUnseenSentencesInOrder() {
    ParallelText test = ToyLanguage.generateText(100, 3);
    List<String> translations =
        system.translate(test.source()).stream().map(Translation::text).toList();
    assertThat(translations)
        .isEqualTo(test.source().stream().map(line -> system.translate(line).text()).toList());
    assertThat(
            IntStream.range(0, 100)
                .filter(i -> translations.get(i).equals(test.target().get(i)))
                .count())
        .isGreaterThan(90);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "  ", "\u00a0\t"})
  void aBlankLineTranslatesToABlankLine(String line) {
    assertThat(system.translate(line, 5)).extracting(Translation::text).containsExactly("");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"|||", "<s>", "&amp;", "@@", "NULL", "[]", "(((", "￭", "▁", "Zoë", "3.5%"})
  void unknownTextIsCopied(String text) {
    assertThat(
            system.withSearch(system.search().with("distortion-limit", 0)).translate(text).text())
        .isEqualTo(text);
  }

  @Test
  void aParagraphIsTranslatedSentenceBySentence() {
    List<Translation> best = system.translate(LINE + " Le chien suit le chat.", 10);
    assertThat(best.get(0).text())
        .isEqualTo("The black cat sees the bike. The dog follows the cat.");
    assertThat(best)
        .hasSize(10)
        .isSortedAccordingTo(Comparator.comparingDouble(Translation::score).reversed());
    best.forEach(translation ->
        assertThat(translation.features().dot(system.browser().getWeights()))
            .isCloseTo(translation.score(), within(1e-3)));
    assertThat(system.withoutSentenceSplitting().translate(LINE + " " + LINE).sentences())
        .hasSize(1);
  }

  @Test
  void theAlignmentPairsWordsWithTheirTranslations() {
    Segmentation segmentation =
        system.segment(system.translate("Le chien suit le chat. Le sac cache le livre."));
    assertThat(
            segmentation.links().stream()
                .map(link ->
                    segmentation.source().get(link.source())
                        + "="
                        + segmentation.target().get(link.target())))
        .contains("chien=dog", "livre=book")
        .doesNotContain("chien=book");
    assertThat(segmentation.phrases().get(segmentation.phrases().size() - 1).targetEnd())
        .isEqualTo(segmentation.target().size());
  }

  @Test
  void constraintsAreMet() {
    assertThat(system.translate(LINE, Constraints.NONE.translate(21, 25, "old bicycle")).text())
        .isEqualTo("The black cat sees the old bicycle.");
    assertThat(
            system
                .translate("chat suit le chien.", Constraints.NONE.copy(0, 4).prefix("chat"))
                .text())
        .isEqualTo("chat follows the dog.");
    assertThat(system.translate(LINE, Constraints.NONE.prefix("The black cat watches")).text())
        .isEqualTo("The black cat watches the bike.");
    assertThatThrownBy(() -> system.translate(LINE, Constraints.NONE.copy(3, 5)))
        .hasMessageContaining("inside a token");
    assertThatThrownBy(() -> system.translate(LINE, Constraints.NONE.copy(3, 12).copy(8, 12)))
        .hasMessageContaining("overlap");
  }

  @Test
  void theWordBasedPresetIsTheNoisyChannel(@TempDir Path model) {
    try (TranslationSystem wordBased =
        ToyLanguage.createUntunedTrainer().preset("word-based").into(model)) {
      Translation translation = wordBased.translate("Le chat voit le vélo noir.");
      assertThat(translation.text()).isEqualTo("The cat sees the black bike.");
      assertThat(translation.sentences().get(0).spans()).hasSize(7);
      assertThat(wordBased.browser().getLogLinearModel().terms())
          .extracting(term -> term.name() + term.feature().initialWeights().length)
          .containsExactly("phrase-table1", "lm1", "unknown-word1");
    }
  }

  @Test
  void severalTablesAndLanguageModelsWorkTogether(@TempDir Path model) {
    Trainer trainer =
        ToyLanguage.createUntunedTrainer()
            .feature("lm")
            .feature("lm:order=2")
            .feature("phrase-table:extractor=words")
            .feature("phrase-table");
    try (TranslationSystem combined = trainer.into(model)) {
      assertThat(combined.browser().getLogLinearModel().terms())
          .extracting(LogLinearModel.Term::name)
          .contains("lm", "lm-2", "phrase-table", "phrase-table-2");
      Map<String, LogLinearModel.Term> terms =
          combined.browser().getLogLinearModel().terms().stream()
              .collect(Collectors.toMap(LogLinearModel.Term::name, term -> term));
      // A positive phrase penalty weight favors one-word phrases, and a negative one long phrases.
      Map.of("phrase-table", 50f, "phrase-table-2", -50f)
          .forEach((table, perPhrase) -> {
            float[] weights = combined.browser().getWeights().dense().clone();
            weights[terms.get("phrase-penalty").offset()] = perPhrase;
            Translation best =
                combined.withWeights(new FeatureVector(weights, Map.of())).translate(LINE);
            assertThat(
                    combined.browser().explain(best).stream()
                        .allMatch(step -> step.source().size() == 1))
                .as(table)
                .isEqualTo(perPhrase > 0);
            assertThat(combined.browser().findTranslations("chat", 1))
                .extracting(ModelBrowser.Entry::feature)
                .contains(table);
          });
    }
  }

  @Test
  void consistentOverlappingConstraintsDoNotDuplicateWords() {
    assertThat(
            system
                .translate(
                    LINE, Constraints.NONE.translate(0, 12, "The big puss").prefix("The big"))
                .text())
        .isEqualTo("The big puss sees the bike.");
    assertThat(
            system
                .translate("Chat", Constraints.NONE.translate(0, 4, "puss").prefix("The puss"))
                .text())
        .isEqualTo("The puss");
    assertThat(system.translate("Le chat voit %s/%d.", Constraints.NONE.copy(13, 15)).text())
        .contains(" %s/");
  }

  @Test
  void unseenQuotesAndBracketsEncloseTheSamePhrase() {
    assertThat(system.translate("«Le chat noir voit (le vélo).»").text())
        .isEqualTo("«The black cat sees (the bike).»");
  }
}
