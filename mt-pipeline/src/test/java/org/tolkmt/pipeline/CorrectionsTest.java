package org.tolkmt.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tolkmt.api.TolkException;
import org.tolkmt.core.Parallel;

class CorrectionsTest {
  private static final Corrections.Pair LION =
      new Corrections.Pair("Le lion voit le mur.", "The simba sees the wall.");

  @TempDir Path model;

  @ParameterizedTest
  @ValueSource(strings = {"default", "classic"})
  void aCorrectionAppliesImmediatelyAndGeneralizesToOtherSentences(String preset) {
    TranslationSystem system =
        ToyLanguage.createUntunedTrainer().preset(preset).into(model).withLearning();
    assertThat(system.translate("Le chat cache le lion rouge.").text()).doesNotContain("simba");
    system.corrections().add(List.of(LION));
    assertThat(system.translate("Le  lion voit le mur. ").text()).isEqualTo(LION.target());
    assertThat(system.translate("Le chat cache le lion.").text())
        .isEqualTo("The cat hides the simba.");
    assertThat(TranslationSystem.load(model).translate("Le lion suit le sac.").text())
        .isEqualTo("The simba follows the bag.");

    system
        .corrections()
        .add(List.of(new Corrections.Pair(LION.source(), "The leo sees the wall.")));
    assertThat(system.translate("Le chat cache le lion.").text())
        .isEqualTo("The cat hides the leo.");
    assertThat(system.corrections().remove(LION.source())).isTrue();
    assertThat(system.translate(LION.source()).text()).isEqualTo("The lion sees the wall.");
    assertThat(model.resolve("corrections.log")).content().doesNotContain("leo", "simba");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Le chat voit le mur.|lowercase, and “odd” ( spacing )!
          Le chat dort. Le chien aussi.|Both sleep.
          Le <b>chat</b> a %d ans|%d years: <b>cat</b>
          Été|a ￭ b ▁ @@ 猫
          """)
  void anExactMatchReturnsTheCorrectionVerbatim(String source, String target) {
    TranslationSystem system = ToyLanguage.createUntunedTrainer().preset("classic").into(model);
    TranslationSystem.openCorrections(model).add(List.of(new Corrections.Pair(source, target)));
    assertThat(system.translate(Normalizer.normalize(source, Normalizer.Form.NFD)).text())
        .isEqualTo(target);
  }

  @Test
  void aCorrectionMatchesInsideAParagraphAndSurvivesRetraining() {
    ToyLanguage.createUntunedTrainer()
        .preset("word-based")
        .into(model)
        .corrections()
        .add(List.of(new Corrections.Pair("Le chat voit le mur.", "Wall ahead!")));
    TranslationSystem retrained = ToyLanguage.createUntunedTrainer().preset("classic").into(model);
    assertThat(retrained.translate("Le chien suit le sac. Le chat voit le mur.").text())
        .isEqualTo("The dog follows the bag. Wall ahead!");
    assertThat(
            retrained
                .withGlossary(new Glossary(Map.of("mur", "wall")))
                .translate("Le chat voit le mur.")
                .text())
        .isEqualTo("Wall ahead!");
    assertThat(
            retrained
                .withGlossary(new Glossary(Map.of("mur", "fence")))
                .translate("Le chat voit le mur.")
                .text())
        .isEqualTo("The cat sees the fence.");
  }

  @Test
  void matchingIgnoresTagsAndPlaceholdersAreNotExtracted() {
    TranslationSystem system = ToyLanguage.createUntunedTrainer().into(model).withLearning();
    system
        .corrections()
        .add(
            List.of(
                new Corrections.Pair("Le <b>lion</b> dort.", "The <b>simba</b> naps."),
                new Corrections.Pair("Le tigre voit le mur.", "The %d sees the wall.")));
    assertThat(system.translate("Le chat voit le mur. Le <i>lion</i> dort.").text())
        .isEqualTo("The cat sees the wall. The <i>simba</i> naps.");
    assertThat(system.translate("Le tigre suit le sac.").text()).doesNotContain("%");
  }

  @Test
  void aTruncatedWriteKeepsEarlierPairsAndCorruptionIsReported() throws IOException {
    Corrections corrections = new Corrections(model);
    Path file = model.resolve("corrections.log");
    corrections.add(List.of(LION));
    long acknowledged = Files.size(file);
    corrections.add(List.of(new Corrections.Pair("été", "summer")));
    byte[] bytes = Files.readAllBytes(file);
    Corrections.Pair later = new Corrections.Pair("oui", "yes");
    for (int length = (int) acknowledged; length < bytes.length; length++) {
      Files.write(file, Arrays.copyOf(bytes, length));
      assertThat(corrections.list()).containsExactly(LION);
      corrections.add(List.of(later));
      assertThat(corrections.list()).containsExactly(LION, later);
    }
    Files.writeString(file, Files.readString(file).replace("simba", "samba"));
    assertThatThrownBy(corrections::list)
        .isInstanceOf(TolkException.class)
        .hasMessageContainingAll("corrections.log", "corrupt");
  }

  @Test
  void threadsAddCorrectionsAndTranslateConcurrently() {
    TranslationSystem system = ToyLanguage.createUntunedTrainer().into(model).withLearning();
    Parallel.forEach(
        4,
        60,
        k -> {
          system
              .corrections()
              .add(
                  List.of(
                      new Corrections.Pair(
                          "Le chat voit n" + k + ".", "The cat sees m" + k + ".")));
          assertThat(system.translate("Le chat voit n" + k + ".").text())
              .isEqualTo("The cat sees m" + k + ".");
        });
    assertThat(system.corrections().list()).hasSize(60);
  }
}
