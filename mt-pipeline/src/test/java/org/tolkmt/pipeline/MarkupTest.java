package org.tolkmt.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tolkmt.api.search.FeatureVector;
import org.tolkmt.api.text.Piece;
import org.tolkmt.pipeline.translate.Markup;

/** Placeholders, tags and glossary terms. */
class MarkupTest {
  @TempDir static Path directory;
  private static TranslationSystem system;

  @BeforeAll
  static void train() {
    system = ToyLanguage.createUntunedTrainer().into(directory.resolve("model"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "%s",
        "%1$d",
        "%(chat)s",
        "%-5.2lf",
        "{0}",
        "{chat}",
        "{{le chat}}",
        "${chat.noir}",
        "<br/>",
        "<img alt=\"le  chat. Le mur\">",
        "http://chat.fr/mur?a=%20",
        "chat@mur.fr",
        "l'chat@mur.fr",
        "http://a.fr/Chat_(noir)",
        "http://a.fr/{id}/chat?x[]=le|mur&y=%s-",
        "$chat",
        "%*2$d",
        "{chat!r:>{mur}}",
        "{n, plural, one {le chat} other {{n} chats}}",
        "<input disabled class = \"le chat\">",
        "\uFFFC"
      })
  void aPlaceholderComesThroughOnceAndUnchanged(String placeholder) {
    assertThat(system.translate("Le chat noir voit le " + placeholder + ".").text())
        .isEqualTo("The black cat sees the " + placeholder + ".");
    assertThat(system.translate(placeholder).text()).isEqualTo(placeholder);
  }

  @Test
  void constraintOffsetsIndexTheOriginalLine() {
    String line = "Le {{le chat}} ve\u0301lo voit le mur.";
    int start = line.indexOf("mur");
    assertThat(system.translate(line, Constraints.NONE.translate(start, start + 3, "fence")).text())
        .contains("{{le chat}}", "bike")
        .endsWith("sees the fence.");
    for (int offset : new int[] {line.indexOf("chat"), line.indexOf('\u0301')}) {
      assertThatThrownBy(() -> system.translate(line, Constraints.NONE.copy(0, offset)))
          .hasMessageContaining("offset " + offset + " is inside a token");
    }
  }

  @Test
  void placeholdersWithoutNumbersKeepTheirOrderWhateverTheWeights() {
    FeatureVector weights = system.browser().getWeights();
    float[] dense = weights.dense().clone();
    system.browser().getLogLinearModel().terms().stream()
        .filter(term -> term.name().equals("distortion"))
        .forEach(term -> dense[term.offset()] = -50);
    TranslationSystem scrambling = system.withWeights(new FeatureVector(dense, Map.of()));
    assertThat(scrambling.translate("%s chat %d mur %.1f", 20))
        .allSatisfy(each -> assertThat(each.text()).containsSubsequence("%s", "%d", "%.1f"));
    assertThat(scrambling.translate("%1$s chat %2$d", 20))
        .anySatisfy(each -> assertThat(each.text()).containsSubsequence("%2$d", "%1$s"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Le <b>chat</b> noir voit le mur.|The black <b>cat</b> sees the wall.
          Le <i>chat <a href="x">noir</a></i> voit le mur.|The <i><a href="x">black</a> cat</i> sees the wall.
          Le <b>chat</b> <i>noir</i> voit le <b>%s</b>.|The <i>black</i> <b>cat</b> sees the <b>%s</b>.
          <p>Le chat voit le mur. Le <B>chien</b> suit le sac.</p>|<p>The cat sees the wall. The <B>dog</b> follows the bag.</p>
          Le ch<b>at</b> voit le mur.<a></a>|The <b>cat</b> sees the wall.<a></a>
          <b></b>|<b></b>
          <a>chat</a><a>mur</a>|<a>cat</a><a>wall</a>
          Le chat<sup>1</sup> voit le mur.|The cat<sup>1</sup> sees the wall.
          """)
  void tagsFollowTheirWords(String line, String translation) {
    assertThat(system.translate(line).text()).isEqualTo(translation);
  }

  @Test
  void anyMarkupComesBackOnceWellNestedAndChangesNoWord() {
    Random random = new Random(1);
    for (String line : ToyLanguage.generateText(150, 3).source()) {
      List<Piece> pieces = new ArrayList<>();
      Deque<Integer> open = new ArrayDeque<>();
      boolean atoms = random.nextBoolean();
      for (String letter : (line + " Zut, %s!").split("", -1)) {
        switch (random.nextInt(20)) {
          case 0, 1 -> {
            open.push(pieces.size());
            pieces.add(new Piece.Open(open.element()));
          }
          case 2, 3, 4 ->
              Optional.ofNullable(open.poll()).ifPresent(id -> pieces.add(new Piece.Close(id)));
          case 5 -> pieces.add(atoms ? new Piece.Atom(pieces.size()) : new Piece.Text(""));
          default -> {}
        }
        pieces.add(new Piece.Text(letter));
      }
      open.forEach(id -> pieces.add(new Piece.Close(id)));
      List<Piece> translated = system.translateMarkup(pieces);
      assertThat(ancestors(translated)).isEqualTo(ancestors(pieces));
      assertThat(translated.stream().filter(Piece.Atom.class::isInstance))
          .isEqualTo(pieces.stream().filter(Piece.Atom.class::isInstance).toList());
      assertThat(new Markup(translated).text())
          .isEqualToIgnoringWhitespace(system.translate(new Markup(pieces).text()).text());
    }
  }

  /** The pairs around each pair. */
  private static Map<Integer, List<Integer>> ancestors(List<Piece> pieces) {
    Map<Integer, List<Integer>> around = new HashMap<>();
    Deque<Integer> open = new ArrayDeque<>();
    for (Piece piece : pieces) {
      if (piece instanceof Piece.Open start) {
        assertThat(around.put(start.id(), List.copyOf(open))).isNull();
        open.push(start.id());
      } else if (piece instanceof Piece.Close end) {
        assertThat(open.pop()).isEqualTo(end.id());
      }
    }
    assertThat(open).isEmpty();
    return around;
  }

  @Test
  void tooManyTagsAreRefused() {
    assertThatThrownBy(() -> system.translate("<b>a</b>".repeat(2001)))
        .hasMessageContaining("2,000 pairs of tags");
    assertThat(system.translate("<b>".repeat(2000) + "chat" + "</b>".repeat(2000)).text())
        .hasSize(14_003);
  }

  @Test
  void theLongestGlossaryTermWins() throws IOException {
    Path file =
        Files.writeString(
            directory.resolve("terms.csv"),
            "fr;en\nchat;feline\nchat noir;Tom Cat\nnoir voit;never\nmur;\nLit;Litt\n");
    TranslationSystem strict =
        system.withGlossary(Glossary.read(system.createFileRequest(file, UTF_8)));
    assertThat(strict.translate("Le chat noir voit le lit.").text())
        .isEqualTo("The Tom Cat sees the bed.");
    assertThat(strict.translate("Le Chat voit le <b>mur</b>.").text())
        .isEqualTo("The feline sees the <b>mur</b>.");
    Files.writeString(file, "chat,cat\nchat,feline\n");
    assertThatThrownBy(() -> Glossary.read(system.createFileRequest(file, UTF_8)))
        .hasMessageContaining("'chat' has two translations, 'cat' and 'feline'");
    Path misnamed =
        Files.writeString(directory.resolve("terms.tsv"), "chat,feline\nmur\nlit;bed\n");
    assertThatThrownBy(() -> Glossary.read(system.createFileRequest(misnamed, UTF_8)))
        .hasMessageContaining("needs tabs");
    Files.writeString(misnamed, "mur\nChat, Inc.\n");
    assertThat(
            system
                .withGlossary(Glossary.read(system.createFileRequest(misnamed, UTF_8)))
                .translate("Le chat voit le mur.")
                .text())
        .isEqualTo("The cat sees the mur.");
  }
}
