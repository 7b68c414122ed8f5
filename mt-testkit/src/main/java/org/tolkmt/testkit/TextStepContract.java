package org.tolkmt.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.tolkmt.api.text.TextStep;
import org.tolkmt.api.text.Token;
import org.tolkmt.api.text.Vocabulary;
import org.tolkmt.core.corpus.WhiteSpaceTokenizer;

/** The contract of a {@link TextStep}. */
public abstract class TextStepContract extends Contract<TextStep> {
  protected TextStepContract(String... specs) {
    super(TextStep.class, specs);
  }

  private TextStep.Transform train(TextStep step, Path directory) throws IOException {
    step.train(Corpora.getAlignedCorpus().source(), Locale.ENGLISH, directory, context);
    return step.load(directory, Locale.ENGLISH, Arena.ofAuto());
  }

  @ComponentTest
  void isUndoneByItsInverse(TextStep step, @TempDir Path directory) throws IOException {
    TextStep.Transform transform = train(step, directory);
    for (List<String> texts :
        List.of(
            Corpora.getAlignedCorpus().source().words(0),
            List.<String>of(),
            List.of("unseen", "|||", "<s>", "@@", "日本"))) {
      List<Token> tokens = List.copyOf(Token.listOf(texts));
      List<Token> applied = List.copyOf(transform.apply(tokens));
      applied.forEach(token -> assertTrue(token.text().matches("[^ \t\n]+"), token.toString()));
      assertEquals(tokens, transform.invert(applied, tokens));
    }
  }

  @ComponentTest
  void subwordsInheritTheRangesOfTheirWords(TextStep step, @TempDir Path directory)
      throws IOException {
    TextStep.Transform transform = train(step, directory);
    for (List<Token> tokens : generateSentences()) {
      List<Token> applied = new ArrayList<>(transform.apply(tokens));
      if (transform.reorders()) {
        applied.sort(Comparator.comparingInt(Token::start));
      }
      assertEquals(getDistinctRanges(tokens), getDistinctRanges(applied));
    }
  }

  @ComponentTest
  void invertedRangesPartitionTheHypothesis(TextStep step, @TempDir Path directory)
      throws IOException {
    TextStep.Transform transform = train(step, directory);
    for (List<Token> source : generateSentences()) {
      List<String> hypothesis = Token.getTexts(transform.apply(source));
      int end = 0;
      for (Token token : transform.invert(Token.listOf(hypothesis), source)) {
        assertTrue(token.start() == end && token.end() > end, token + " in " + hypothesis);
        end = token.end();
      }
      assertEquals(hypothesis.size(), end);
    }
  }

  @ComponentTest
  void leavesVerbatimTokensUnchanged(TextStep step, @TempDir Path directory) throws IOException {
    TextStep.Transform transform = train(step, directory);
    for (List<Token> tokens : generateSentences()) {
      assertEquals(getVerbatim(tokens), getVerbatim(transform.apply(tokens)));
      assertEquals(getVerbatim(tokens), getVerbatim(transform.invert(tokens, List.of())));
    }
  }

  @ComponentTest
  void stringMethodMatchesTokenMethod(TextStep step, @TempDir Path directory) throws IOException {
    TextStep.Transform transform = train(step, directory);
    for (List<Token> tokens : generateSentences()) {
      List<String> texts = List.copyOf(Token.getTexts(tokens));
      assertEquals(
          Token.getTexts(transform.apply(Token.listOf(texts))), transform.applyToStrings(texts));
    }
  }

  /// Returns random sentences with character ranges, in which a quarter of the tokens are verbatim.
  /// Each starts with a capitalized word of the training corpus.
  private static List<List<Token>> generateSentences() {
    Random random = new Random(1);
    Vocabulary vocabulary = Corpora.getAlignedCorpus().source().vocabulary();
    List<List<Token>> sentences = new ArrayList<>();
    for (String line : RandomText.generateLines(500)) {
      String word = vocabulary.word(random.nextInt(vocabulary.size()));
      String first = word.substring(0, 1).toUpperCase(Locale.ROOT) + word.substring(1);
      sentences.add(
          new WhiteSpaceTokenizer()
              .tokenize(first + " " + line, Locale.ENGLISH).stream()
                  .map(token -> token.withVerbatim(random.nextInt(4) == 0))
                  .toList());
    }
    return sentences;
  }

  private static List<List<Integer>> getDistinctRanges(List<Token> tokens) {
    return tokens.stream().map(token -> List.of(token.start(), token.end())).distinct().toList();
  }

  private static List<Token> getVerbatim(List<Token> tokens) {
    return tokens.stream()
        .filter(Token::verbatim)
        .sorted(Comparator.comparingInt(Token::start))
        .toList();
  }
}
