package org.tolkmt.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import org.tolkmt.api.text.DetokenizedText;
import org.tolkmt.api.text.Token;
import org.tolkmt.api.text.Tokenizer;

/** The contract of a {@link Tokenizer}. */
public abstract class TokenizerContract extends Contract<Tokenizer> {
  private static final int LINE_COUNT = 5000;
  private static final List<String> LINES =
      List.of(
          "",
          " \t",
          "Hello, world! Bye.",
          "a | b ||| <s> @@ &amp;",
          "क्या 👩‍👩‍👧 日本語です。",
          "“Yes,”  she said (3.5%).");

  protected TokenizerContract(String... specs) {
    super(Tokenizer.class, specs);
  }

  @ComponentTest
  void tokensAreNeitherEmptyNorSpaced(Tokenizer tokenizer) {
    for (String line : LINES) {
      tokenizer
          .tokenizeToStrings(line, Locale.ENGLISH)
          .forEach(token -> assertTrue(token.matches("[^ \t\n]+"), "the token '" + token + "'"));
    }
  }

  @ComponentTest
  void losesNothingButWhiteSpace(Tokenizer tokenizer) {
    for (String line : LINES) {
      assertEquals(
          removeSpaces(line),
          removeSpaces(tokenizer.detokenize(tokenizer.tokenize(line, Locale.ENGLISH)).text()));
    }
  }

  @ComponentTest
  void rangesIndexTheOriginalText(Tokenizer tokenizer) {
    for (String line : RandomText.generateLines(LINE_COUNT)) {
      assertRanges(tokenizer, tokenizer.tokenize(line, Locale.ENGLISH), line);
    }
  }

  @ComponentTest
  void sentenceRangesIndexTheWholeLine(Tokenizer tokenizer) {
    for (String line : RandomText.generateLines(LINE_COUNT)) {
      List<List<Token>> sentences = tokenizer.tokenizeSentences(line, Locale.ENGLISH);
      assertFalse(sentences.isEmpty(), "a line has at least one sentence");
      assertRanges(tokenizer, sentences.stream().flatMap(List::stream).toList(), line);
    }
  }

  @ComponentTest
  void detokenizedRangesIndexTheOutput(Tokenizer tokenizer) {
    for (String line : RandomText.generateLines(LINE_COUNT)) {
      List<String> texts = tokenizer.tokenizeToStrings(line, Locale.ENGLISH).reversed();
      DetokenizedText output = tokenizer.detokenize(Token.listOf(texts));
      assertEquals(texts, Token.getTexts(output.tokens()));
      assertRanges(tokenizer, output.tokens(), output.text());
    }
  }

  @ComponentTest
  void stringMethodsMatchTokenMethods(Tokenizer tokenizer) {
    for (String line : RandomText.generateLines(LINE_COUNT)) {
      List<Token> tokens = tokenizer.tokenize(line, Locale.ENGLISH);
      List<String> texts = Token.getTexts(tokens);
      assertEquals(texts, tokenizer.tokenizeToStrings(line, Locale.ENGLISH));
      assertEquals(tokenizer.detokenize(tokens).text(), tokenizer.detokenizeStrings(texts));
    }
  }

  /// Asserts that the ranges are non-empty, ascending and disjoint, that each contains its token's
  /// surface form, and that only white space lies outside them.
  private static void assertRanges(Tokenizer tokenizer, List<Token> tokens, String text) {
    int end = 0;
    for (Token token : tokens) {
      String message = token + " in '" + text + "'";
      assertTrue(end <= token.start() && token.start() < token.end(), message);
      assertEquals("", removeSpaces(text.substring(end, token.start())), message);
      assertEquals(
          normalize(tokenizer.detokenize(List.of(token)).text()),
          normalize(text.substring(token.start(), token.end())),
          message);
      end = token.end();
    }
    assertEquals("", removeSpaces(text.substring(end)), "the end of '" + text + "'");
  }

  private static String normalize(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFC).replaceAll("\\s+", " ");
  }

  private static String removeSpaces(String text) {
    return text.replaceAll("(?U)\\s", "");
  }
}
