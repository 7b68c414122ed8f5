package org.tolkmt.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tolkmt.api.text.Token;
import org.tolkmt.api.text.Tokenizer;
import org.tolkmt.testkit.RealData;

class StandardTokenizerTest {
  private final Tokenizer tokenizer = new StandardTokenizer();

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          de => Was für ein Haus! => Was für ein Haus !
          en => “Yes,” she said. => “ Yes , ” she said .
          en => "Yes," she said. => "￭ Yes , ￭" she said .
          de => „Ja“, sagte „sie“ da => „ Ja ￭“ , sagte „ sie ￭“ da
          fr => L'amitié ? => L' amitié ▁?
          en => John's well-known dogs don't => John 's well-known dogs don 't
          tet => ha'u => ha'u
          en => 3.5% of $4 => 3.5 % of $ 4
          de => 1.000,50 € => 1.000,50 €
          en => the end. then more => the end . then more
          en => (see https://example.org/a?b=c&d=é). => ( see https://example.org/a?b=c&d=é ) .
          en => Write to a.b+c@mail.example.org! => Write to a.b+c@mail.example.org !
          hi => क्या यह है। => क्या यह है ।
          ta => தமிழ் => தமிழ்
          ko => 한국어 단어입니다. => 한국어 단어입니다 .
          ko => KBS뉴스 2024년에 => KBS뉴스 2024년에
          en => hi 👩‍👩‍👧 => hi 👩‍👩‍👧
          ja => 私は1420年に京都へ。 => 私 は 1420 年 に 京都 へ 。
          th => ภาษาไทย => ภาษา ไทย
          en => a | b => a | b
          """)
  void tokenizesAndDetokenizes(String language, String text, String tokens) {
    List<String> actual = tokenizer.tokenizeToStrings(text, Tokenizer.locale(language));
    assertThat(String.join(" ", actual)).isEqualTo(tokens);
    assertThat(tokenizer.detokenizeStrings(actual)).isEqualTo(text);
  }

  @Test
  void randomTextRoundTrips() {
    List<String> fragments =
        List.of(
            " ", " ", " ", "a", "Bc", "7", ".", ",", "'", "’", "\"", "“", "»", "(", ")", "-", "%",
            "$", "￭", "▁", "日本", "の", "。", "ไทย", "क्", "\u0301", "😀", "\u200d", "\0", "@", "www.",
            "http://", "|||", "<s>", "&amp;", "x.org");
    Random random = new Random(1);
    for (int i = 0; i < 20_000; i++) {
      String text =
          random
              .ints(random.nextInt(9), 0, fragments.size())
              .mapToObj(fragments::get)
              .collect(Collectors.joining());
      List<String> tokens =
          tokenizer.tokenizeToStrings(text, Tokenizer.locale(List.of("en", "fr", "ja").get(i % 3)));
      assertThat(tokens).noneMatch(token -> token.isEmpty() || token.contains(" "));
      assertThat(tokenizer.detokenizeStrings(tokens)).isEqualTo(normalize(text));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "europarl/dev.fr,fr",
    "en-hi/dev.hi,hi",
    "tr-en/dev.tr,tr",
    "ja-en/dev.ja,ja",
    "multi30k/dev.de.gz,de"
  })
  void realTextRoundTrips(String file, String language) {
    for (String line : RealData.readLines(file)) {
      assertThat(
              tokenizer.detokenizeStrings(
                  tokenizer.tokenizeToStrings(line, Tokenizer.locale(language))))
          .isEqualTo(normalize(line));
    }
  }

  private static String normalize(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFC)
        .replaceAll("(?U)[\\s\ufeff]+", " ")
        .replaceAll("^ | $", "");
  }

  @Test
  void normalizesToNfcAndSplitsAtUnicodeSpaces() {
    assertThat(tokenizer.tokenizeToStrings("\ufefffu\u0308r\u00a0a\u2028b\rc", Locale.GERMAN))
        .containsExactly("für", "a", "b", "c");
  }

  @Test
  void insertsSpacesAroundAJapaneseWordInEnglishText() {
    assertThat(tokenizer.detokenizeStrings(List.of("the", "雪舟", "school", ".")))
        .isEqualTo("the 雪舟 school.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          de => Das ist ein Zug. /Er fährt am 3. Mai ab! /Wann?
          en => Mr. Smith met J. Doe and Prof. Lee in the U.S. Senate.
          en => “Stop!” she said. /It's late.
          de => Ich trinke Wasser. /Wir essen.
          ja => 日本だ。/京都だ。
          """)
  void splitsSentencesButNotAbbreviations(String language, String marked) {
    String line = marked.replace("/", "");
    assertThat(tokenizer.tokenizeSentences(line, Tokenizer.locale(language)))
        .map(tokens -> line.substring(tokens.getFirst().start(), tokens.getLast().end()))
        .containsExactly(marked.split(" ?/", -1));
  }

  @Test
  void rangesIndexTheTextBeforeNormalization() {
    assertThat(tokenizer.tokenize("fu\u0308r  😀!", Locale.GERMAN))
        .containsExactly(new Token("für", 0, 4), new Token("😀", 6, 8), new Token("!", 8, 9));
  }

  @Test
  void anObjectStaysAttachedToThePreviousSentence() {
    assertThat(tokenizer.tokenizeSentences("Stop!\ufffc Go", Locale.ENGLISH).getLast())
        .startsWith(new Token("￭\ufffc", 5, 6));
    assertThat(tokenizer.tokenizeSentences("Stop! \ufffc Go", Locale.ENGLISH).getLast())
        .startsWith(new Token("\ufffc", 6, 7));
  }
}
