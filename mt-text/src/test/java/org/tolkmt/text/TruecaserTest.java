package org.tolkmt.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tolkmt.api.text.TextStep;
import org.tolkmt.api.text.Token;
import org.tolkmt.api.text.Tokenizer;
import org.tolkmt.core.Plugins;
import org.tolkmt.testkit.Corpora;

class TruecaserTest {
  private static final List<String> SOURCE = List.of("Any", "sentence");

  @TempDir Path directory;

  private TextStep.Transform train(String language, String... lines) {
    Truecaser truecaser = new Truecaser();
    truecaser.train(
        Corpora.of(List.of(lines)),
        Tokenizer.locale(language),
        directory,
        Plugins.defaultContext());
    return truecaser.load(directory, Tokenizer.locale(language), Arena.ofAuto());
  }

  private static List<String> invert(
      TextStep.Transform casing, List<String> tokens, List<String> source) {
    return Token.getTexts(casing.invert(Token.listOf(tokens), Token.listOf(source)));
  }

  @Test
  void aLeadingVerbatimTokenPreventsCapitalization() {
    TextStep.Transform casing = train("en", "The cat");
    for (String first : List.of("%s", "chat")) {
      List<Token> tokens = List.of(new Token(first, 0, 1, true), new Token("sleeps", 1, 2));
      assertThat(casing.invert(tokens, Token.listOf(SOURCE))).isEqualTo(tokens);
    }
  }

  @Test
  void theTextbookSentenceRoundTrips() {
    TextStep.Transform casing = train("de", "Sag mir , was das ist .", "Das Haus ist groß .");
    Tokenizer tokenizer = new StandardTokenizer();
    List<String> truecased =
        casing.applyToStrings(tokenizer.tokenizeToStrings("Was für ein Haus!", Locale.GERMAN));
    assertThat(truecased).containsExactly("was", "für", "ein", "Haus", "!");
    assertThat(tokenizer.detokenizeStrings(invert(casing, truecased, SOURCE)))
        .isEqualTo("Was für ein Haus!");
  }

  @Test
  void namesAndAcronymsKeepTheirCase() {
    TextStep.Transform casing =
        train("en", "Tell us of Bill and Bill and the bill", "Stop . The end . The end");
    assertThat(casing.applyToStrings(List.of("Bill", "The"))).containsExactly("Bill", "The");
    assertThat(casing.applyToStrings(List.of("US"))).containsExactly("US");
    assertThat(casing.applyToStrings(List.of("(", "The"))).containsExactly("(", "the");
    assertThat(invert(casing, List.of("iPhone"), SOURCE)).containsExactly("iPhone");
    assertThat(invert(casing, List.of("www.example.org"), SOURCE))
        .containsExactly("www.example.org");
    assertThat(invert(casing, List.of("t-Shirt"), SOURCE)).containsExactly("T-Shirt");
  }

  @Test
  void mapsTurkishDottedAndDotlessI() {
    TextStep.Transform casing = train("tr", "Bu iyi ışık");
    assertThat(casing.applyToStrings(List.of("İyi"))).containsExactly("iyi");
    assertThat(casing.applyToStrings(List.of("Işık"))).containsExactly("ışık");
    assertThat(invert(casing, List.of("iyi"), SOURCE)).containsExactly("İyi");
  }

  @Test
  void doesNotCapitalizeAfterTrainingOnLowercasedText() {
    assertThat(invert(train("en", "a dog", "the cat"), List.of("a", "cat"), SOURCE))
        .containsExactly("a", "cat");
  }

  @Test
  void doesNotCapitalizeIfTheSourceStartsInLowercase() {
    assertThat(invert(train("en", "The cat"), List.of("a", "cat"), List.of("eine", "Katze")))
        .containsExactly("a", "cat");
  }
}
