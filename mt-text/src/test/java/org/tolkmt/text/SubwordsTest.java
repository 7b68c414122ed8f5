package org.tolkmt.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tolkmt.api.text.Corpus;
import org.tolkmt.api.text.Token;
import org.tolkmt.api.text.Tokenizer;
import org.tolkmt.core.Plugins;
import org.tolkmt.core.corpus.EncodedCorpus;
import org.tolkmt.core.corpus.WhiteSpace;
import org.tolkmt.core.io.LineReader;
import org.tolkmt.testkit.Corpora;

class SubwordsTest {
  /// The example vocabulary of Sennrich, Haddow and Birch (2016).
  private static final Corpus TEXT =
      Corpora.of(
          List.of("low ".repeat(5), "lower ".repeat(2), "newest ".repeat(6), "widest ".repeat(3)));

  private static BpeCodes read(String codes) {
    return BpeCodes.read(
        LineReader.open(new ByteArrayInputStream(codes.getBytes(UTF_8)), "codes", UTF_8));
  }

  @Test
  void learnsAndAppliesAsSubwordNmtDoes() {
    BpeCodes codes = BpeCodes.learn(TEXT, 4);
    assertThat(codes.toLines())
        .containsExactly("#version: 0.2", "s t</w>", "e st</w>", "l o", "w est</w>");
    assertThat(read(String.join("\r\n", codes.toLines())).apply(List.of("lowest", "a")))
        .containsExactly("lo@@", "west", "a");
    assertThat(read("e s\nes t\nest </w>\n").apply(List.of("best", "esa")))
        .containsExactly("b@@", "est", "es@@", "a");
    assertThatThrownBy(() -> read("a b\nthis is text")).hasMessageContaining("codes, line 2");
  }

  @Test
  void joinInvertsApplyForWordsThatContainMarkers() {
    Random random = new Random(1);
    List<String> fragments = List.of("@", "@@", "a", "</w>", "😀");
    List<List<String>> text =
        Stream.generate(() ->
                Stream.generate(() ->
                        random
                            .ints(1 + random.nextInt(4), 0, 5)
                            .mapToObj(fragments::get)
                            .collect(Collectors.joining()))
                    .limit(5)
                    .toList())
            .limit(300)
            .toList();
    BpeCodes codes = BpeCodes.learn(EncodedCorpus.of(text), 40);
    text.forEach(words -> assertThat(BpeCodes.join(codes.apply(words))).isEqualTo(words));
  }

  @Test
  void joinedWordsSpanTheirSubwordsAndStopAtVerbatimTokens() {
    List<Token> subwords = Token.listOf(List.of("lo@@", "west", "a@@", "b@@", "c"));
    subwords.set(3, subwords.get(3).withVerbatim(true));
    assertThat(BpeCodes.joinTokens(subwords))
        .containsExactly(
            new Token("lowest", 0, 2),
            new Token("a", 2, 3),
            new Token("b@@", 3, 4, true),
            new Token("c", 4, 5));
  }

  @Test
  void splitsProductiveSuffixesOffRareWordsButNotNames(@TempDir Path directory) {
    List<String> lines = new ArrayList<>(List.of("evler ".repeat(30) + "kedi okuller"));
    "abcdefghijkl".chars().forEach(c -> lines.add("kök" + (char) c + " kök" + (char) c + "ler"));
    SuffixSplitter step = new SuffixSplitter();
    step.train(Corpora.of(lines), Locale.ROOT, directory, Plugins.defaultContext());
    List<String> parts =
        step.load(directory, Locale.ROOT, Arena.ofAuto())
            .applyToStrings(WhiteSpace.split("kediler kökaler evler okuller Kediler"));
    assertThat(parts)
        .containsExactly("kedi", "￭ler", "köka", "￭ler", "evler", "okuller", "Kediler");
    assertThat(new StandardTokenizer().detokenizeStrings(parts))
        .isEqualTo("kediler kökaler evler okuller Kediler");
  }

  @Test
  void characterTokensAreGraphemeClustersAndRoundTrip() {
    Tokenizer tokenizer = new CharacterTokenizer();
    List<String> tokens = tokenizer.tokenizeToStrings(" ae\u0301 ▁👩‍👩‍👧\\", Locale.ROOT);
    assertThat(tokens).containsExactly("a", "e\u0301", "▁", "\\▁", "👩‍👩‍👧", "\\");
    assertThat(tokenizer.detokenizeStrings(tokens)).isEqualTo("ae\u0301 ▁👩‍👩‍👧\\");
  }
}
