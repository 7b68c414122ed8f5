package org.tolkmt.lm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tolkmt.api.TolkException;
import org.tolkmt.core.corpus.WhiteSpace;
import org.tolkmt.testkit.Corpora;
import org.tolkmt.testkit.RealData;

class FormatsTest {
  private Models models;

  @BeforeEach
  void setUp(@TempDir Path directory) {
    models = new Models(directory);
  }

  @Test
  void specialTokensInTextRoundTripThroughArpa() {
    List<String> words =
        List.of("<s>", "</s>", "<unk>", "<UNK>", "\\<s>", "&lt;s&gt;", "\0", "x\u2028", "\u2003");
    Path file =
        models.train(
            new NgramTrainer().order(3), List.of(String.join(" ", words), "a <s> <s>"), ".lm");
    NgramModel model = Models.open(models.convert(file, ModelFormat.ARPA));
    assertThat(words.stream().map(model::id))
        .doesNotHaveDuplicates()
        .doesNotContain(model.endOfSentence(), model.unknownWord());
    assertThat(model.score(words)).isCloseTo(Models.open(file).score(words), within(1e-5));
  }

  @ParameterizedTest
  @CsvSource({"1,kneser-ney", "2,katz", "4,kneser-ney", "12,witten-bell", "3,none"})
  void everyFormatGivesTheScoresOfTheArpaFile(int order, String smoothing) {
    Random random = new Random(order);
    List<String> text = Corpora.generateLines(random, 9000 / order, "w", 200, 20);
    assertAllFormatsMatchReference(
        models.train(new NgramTrainer().order(order).smoothing(smoothing), text, ".arpa.gz"),
        Stream.concat(
                text.stream().limit(200), Corpora.generateLines(random, 200, "w", 220, 8).stream())
            .toList());
  }

  @Test
  void arpaWithMissingPrefixesMatchesReference() throws IOException {
    Random random = new Random(1);
    StringBuilder header = new StringBuilder("a comment\n\\data\\\n");
    StringBuilder body = new StringBuilder();
    for (int order = 1; order <= 4; order++) {
      int n = order;
      List<String> ngrams =
          n == 1
              ? List.of("<s>", "</s>", "w0", "w1", "w2", "w3")
              : Stream.generate(() ->
                      random.ints(n, 0, 4).mapToObj(i -> "w" + i).collect(Collectors.joining(" ")))
                  .limit(4L * n)
                  .distinct()
                  .toList();
      header.append("ngram " + n + "=" + ngrams.size() + "\n");
      body.append("\n\\" + n + "-grams:\n");
      ngrams.forEach(ngram ->
          body.append(
              -random.nextFloat()
                  + "\t"
                  + ngram
                  + (n < 4 && random.nextBoolean() ? "\t" + -random.nextFloat() : "")
                  + "\n"));
    }
    assertAllFormatsMatchReference(
        Files.writeString(models.newFile(".arpa"), header.append(body) + "\\end\\\n"),
        Corpora.generateLines(random, 2000, "w", 5, 8));
  }

  private void assertAllFormatsMatchReference(Path arpa, List<String> lines) {
    ReferenceArpaModel expected = ReferenceArpaModel.read(arpa);
    Path fast = models.convert(arpa, ModelFormat.FAST);
    Path compact = models.convert(fast, ModelFormat.COMPACT);
    List<TextScore> exact = score(fast, lines);
    List<TextScore> roundTripped = score(models.convert(fast, ModelFormat.ARPA), lines);
    List<TextScore> quantized = score(compact, lines);
    List<TextScore> unpacked = score(models.convert(compact, ModelFormat.FAST), lines);
    NgramModel model = Models.open(fast);
    for (int i = 0; i < lines.size(); i++) {
      List<String> sentence = WhiteSpace.split(lines.get(i));
      double log10 = expected.score(sentence);
      assertThat(
              new double[] {
                model.score(sentence), exact.get(i).log10(), roundTripped.get(i).log10()
              })
          .as(lines.get(i))
          .containsExactly(new double[] {log10, log10, log10}, within(1e-3));
      assertThat(quantized.get(i).log10())
          .isCloseTo(log10, within(0.03 * (sentence.size() + 1)))
          .isCloseTo(unpacked.get(i).log10(), within(1e-3));
    }
  }

  private static List<TextScore> score(Path model, List<String> lines) {
    return new LineScorer(Models.open(model), Models.CONTEXT).score(lines);
  }

  /** The perplexities are those of KenLM's {@code query}. */
  @ParameterizedTest
  @CsvSource({
    "irstlm-hunchback.3gram.arpa,126.131278,227.740578",
    "kenlm-test.arpa,1.4302902e13,4.5552146e15",
    "kenlm-test_nounk.arpa,6.5835615e68,18.376085",
    "lmplz-hansards.3gram.arpa,203.519336,114.543875",
    "srilm-europarl.5gram.arpa,8.5538411e18,126.554842",
    "srilm-joshua.5gram.arpa.gz,639.217771,290.004622"
  })
  void otherToolkitsModelsScoreAsInKenLm(String name, double perplexity, double withoutUnknown) {
    Path arpa = RealData.getPath("formats/arpa/" + name);
    List<String> lines = RealData.readLines("hansards/test.en");
    assertAllFormatsMatchReference(arpa, lines);
    TextScore total = score(arpa, lines).stream().reduce(TextScore.ZERO, TextScore::plus);
    assertThat(total.perplexity()).isCloseTo(perplexity, withinPercentage(0.01));
    assertThat(total.perplexityWithoutUnknown()).isCloseTo(withoutUnknown, withinPercentage(0.01));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          just text|: text with no \\data\\ line
          mmap lm http://kheafield.com/code format version 5|: a binary KenLM model
          \\data\\;ngram 1=2;\\1-grams:;-1 a|, line 4: the file ends before \\end\\
          \\data\\;ngram 1=2;\\1-grams:;-1 a;\\end\\|, line 5: the header declares 2 1-grams, but there are 1
          \\data\\;ngram 1=2;\\1-grams:;-1 a;-2 a|, line 5: this word is listed twice
          \\data\\;ngram 1=1;\\1-grams:;0.1 a|, line 4: the log probability 0.1 is above 0
          \\data\\;ngram 1=1;\\1-grams:;x a|, line 4: 'x' is not a number
          \\data\\;ngram 1=1;ngram 2=1;\\1-grams:;-1 a;\\2-grams:;-1 a b|, line 7: the word 'b' is not among the 1-grams
          \\data\\;ngram 1=1;ngram 2=2;\\1-grams:;-1 a;\\2-grams:;-1 a a;-2 a a;\\end\\|: the 2-gram 'a a' is listed twice
          """)
  void rejectsMalformedArpaWithLineNumber(String lines, String message) throws IOException {
    Path file = Files.writeString(models.newFile("bad.arpa"), lines.replace(';', '\n'));
    assertThatThrownBy(() -> Models.open(file))
        .isInstanceOf(TolkException.class)
        .hasMessageContaining("bad.arpa" + message);
  }

  @Test
  void rejectsTruncatedArpaWithLineNumber() throws IOException {
    String content =
        Files.readString(
            models.train(new NgramTrainer().order(3), List.of("a b c", "b a"), ".arpa"));
    for (int length = "\\data\\".length(); length < content.length() - 1; length += 3) {
      String truncated = content.substring(0, length);
      Path file = Files.writeString(models.newFile(".arpa"), truncated);
      assertThatThrownBy(() -> Models.open(file))
          .isInstanceOf(TolkException.class)
          .hasMessageContaining(", line " + truncated.lines().count() + ": ");
    }
  }

  @Test
  void loadsModelWithoutEndOfSentenceUnlikeKenLm() {
    assertAllFormatsMatchReference(
        RealData.getPath("formats/arpa/irstlm-mini.3gram.arpa"),
        RealData.readLines("hansards/test.en"));
  }
}
