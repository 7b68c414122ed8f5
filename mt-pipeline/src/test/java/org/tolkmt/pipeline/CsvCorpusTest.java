package org.tolkmt.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.text.FileType;
import org.tolkmt.testkit.RealData;

class CsvCorpusTest {
  private static final ParallelText PAIRS =
      new ParallelText(
          List.of("Ja, gut.", "Er sagt \"nein\"; zwei Zeilen"),
          List.of("Yes, fine.", "He says \"no\"; two lines"));

  @TempDir Path directory;

  private ParallelText read(String name, String text) throws IOException {
    Path file = Files.writeString(directory.resolve(name), text.translateEscapes());
    return TranslationSystem.trainer("de", "en").read(file, UTF_8);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          a.csv|"Ja, gut.","Yes, fine."\\n"Er sagt ""nein""; zwei\\nZeilen","He says ""no""; two lines"
          a.csv|\uFEFFMy sheet;;\\r\\n;;\\r\\nid;English;Deutsch\\r\\n1;Yes, fine.;Ja, gut.\\r\\n;;\\r\\n2;"He says ""no""; two lines";"Er sagt ""nein""; zwei\\r\\nZeilen"\\r\\n
          a.csv|"Ja, gut.","Yes, fine."\\r"Er sagt ""nein""; zwei Zeilen","He says ""no""; two lines"\\r
          a.CSV|sep=;\\nJa, gut.;Yes, fine.\\n"Er sagt ""nein""; zwei Zeilen";"He says ""no""; two lines"
          a.tsv|A title\\n\\nJa, gut.\\tYes, fine.\\tCC-BY\\nEr sagt "nein"; zwei Zeilen\\tHe says "no"; two lines\\tCC-BY
          a.tsv|7\\tJa, gut.\\t8\\tYes, fine.\\n9\\t"Er sagt ""nein""; zwei\\nZeilen"\\t10\\t"He says ""no""; two lines"
          a.tsv|fr\\tEN-us\\tde\\nOui\\tYes, fine.\\tJa, gut.\\n\\tHe says "no"; two lines\\tEr sagt "nein"; zwei Zeilen
          a.tsv|eng\\tdeu\\nYes, fine.\\tJa, gut.\\nHe says "no"; two lines\\tEr sagt "nein"; zwei Zeilen
          a.tsv|key\\tEnglish text\\ttext_de\\nok\\tYes, fine.\\tJa, gut.\\nno\\tHe says "no"; two lines\\tEr sagt "nein"; zwei Zeilen
          a.tsv|Source\\tTarget\\nJa, gut.\\tYes, fine.\\nEr sagt "nein"; zwei Zeilen\\tHe says "no"; two lines
          """)
  void allCsvAndTsvDialectsGiveTheSamePairs(String name, String text) throws IOException {
    assertThat(read(name, text)).isEqualTo(PAIRS);
  }

  @Test
  void dataIsNotMistakenForAHeaderOrAQuotedField() throws IOException {
    assertThat(read("a.tsv", "Haus\\thouse\\nDeutsch\\tEnglish\\nBaum\\ttree").size()).isEqualTo(3);
    assertThat(read("a.tsv", "\"Hallo\\tHello\\nBaum\\ttree\\nTschüss\"\\tBye").size())
        .isEqualTo(3);
  }

  @Test
  void anOpenQuoteInAPlainTsvFileIsText() throws IOException {
    assertThat(read("a.tsv", "\"Ja\\t\"Yes\\nnein\"\\tno\"").source())
        .containsExactly("\"Ja", "nein\"");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          a.csv|ein Haus,a house\\nja, gut,yes\\nnein,no|line 2: 3 columns
          a.csv|ein Haus,a house\\n"offen,open\\nnein,no|quotes
          a.csv|ein Haus,a house\\nja, gut,yes, fine\\nnein, nie,no, never|line 2: 4 columns
          a.csv|ja, gut;yes\\nnein, nie;never|sep=;
          a.tsv|fr\\ten\\noui\\tyes|languages fr, en
          a.tsv|de\\ten-US\\ten-GB\\nFarbe\\tcolor\\tcolour|several columns match 'en'
          a.tsv|ein Haus,a house|needs tabs
          """)
  void anAmbiguousFileIsRejectedWithItsCause(String name, String text, String cause) {
    assertThatThrownBy(() -> read(name, text))
        .isInstanceOf(TolkException.class)
        .hasMessageContainingAll(name, cause);
  }

  @Test
  void aHeaderMatchesOnlyTheRequestedScript() throws IOException {
    Path file = directory.resolve("scripts.csv");
    Files.writeString(file, "English,Chinese (Traditional),zh-CN\nbook,書,书");
    assertThat(TranslationSystem.trainer("en", "zh").read(file, UTF_8).target())
        .containsExactly("书");
    assertThat(TranslationSystem.trainer("en", "zh-TW").read(file, UTF_8).target())
        .containsExactly("書");

    Files.writeString(file, "English,Chinese (Traditional)\nbook,書");
    assertThat(TranslationSystem.trainer("en", "zh").read(file, UTF_8).target())
        .containsExactly("書");
    assertThatThrownBy(() -> TranslationSystem.trainer("en", "zh-Hans").read(file, UTF_8))
        .hasMessageContaining("no column has the script of 'zh-Hans'");
    assertThatThrownBy(() -> Glossary.read(new FileType.Request(file, "en", "zh", UTF_8)))
        .hasMessageContaining("no column has the script of 'zh'");
  }

  @Test
  void readsTatoeba() {
    String name = "formats/tatoeba/manythings.en-hi.tsv";
    ParallelText text = TranslationSystem.trainer("en", "hi").read(RealData.getPath(name), UTF_8);
    assertThat(text.target())
        .isEqualTo(
            RealData.readLines(name).stream()
                .map(line -> line.split("\t", -1)[1].strip().replaceAll(" +", " "))
                .toList());
  }
}
