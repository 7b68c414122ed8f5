package org.tolkmt.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tolkmt.api.Context;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.text.Tokenizer;
import org.tolkmt.core.Plugins;
import org.tolkmt.core.corpus.MosesText;
import org.tolkmt.core.io.LineReader;
import org.tolkmt.testkit.RealData;

class MosesTest {
  private static final Context CONTEXT = Plugins.defaultContext();
  private static final String INI =
      """
      [feature]
      UnknownWordPenalty
      PhraseDictionaryMemory name=TM num-features=2 path=/home/someone/else/table
      [weight]
      TM= 1 0.5
      """;

  @TempDir Path directory;

  private TranslationSystem importModel(Path ini) {
    Moses.importModel(ini, directory.resolve("imported"), CONTEXT);
    return TranslationSystem.load(directory.resolve("imported"));
  }

  private TranslationSystem importModel(String ini, String table) throws IOException {
    Files.writeString(directory.resolve("table"), table);
    return importModel(Files.writeString(directory.resolve("moses.ini"), ini));
  }

  private static void assertScoresMatchReference(
      TranslationSystem system, List<String> lines, ToDoubleFunction<Translation> scorer) {
    for (String search : List.of("cube", "beam:beam=20")) {
      system
          .withSearch(system.search(search))
          .translate(
              lines.iterator(),
              20,
              best ->
                  best.forEach(translation ->
                      assertThat(translation.score())
                          .isCloseTo(scorer.applyAsDouble(translation), within(1e-3))));
    }
  }

  @Test
  void findsFilesBesideTheIniAndUnescapesThem() throws IOException {
    TranslationSystem system =
        importModel(
            INI, "l&apos; ||| &#124; ||| 0.5 0.25\r\n\r\nl&apos; ||| the ||| 0.1 0 ||| 0-0\r\n");
    assertThat(system.translate("l'", 5)).extracting(Translation::text).containsExactly("|", "the");
    assertThat(system.translate("l'", 5).stream().mapToDouble(Translation::score).toArray())
        .containsExactly(
            new double[] {Math.log(0.5) + 0.5 * Math.log(0.25), Math.log(0.1) - 50}, within(1e-4));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          a ||| b; table, line 2: not of the form
          a ||| b ||| 0.5; table, line 2: 1 scores, but num-features is 2
          a ||| b ||| 0.5 x; table, line 2: 'x' is not a number
          a ||| b ||| 0.5 -1; table, line 2: the score -1 is out of range
          a ||| b ||| 0.5 1 ||| 0-1; table, line 2: the link '0-1' is out of range
          """)
  void aMalformedTableLineIsAnErrorWithFileAndLine(String line, String message) {
    assertThatThrownBy(() -> importModel(INI, "c ||| d ||| 1 1\n" + line))
        .isInstanceOf(TolkException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          UnknownWordPenalty; OpSequenceModel; line 2: Tolk cannot import the feature OpSequenceModel
          UnknownWordPenalty; WordPenalty; WordPenalty0 has no weights
          else/table; else/tables.gz; cannot find the text file /home/someone/else/tables.gz
          name=TM; name=TM input-factor=0,1; no factors
          TM= 1 0.5; TM= 1; TM has 1 weights but needs 2
          [weight]; [drop-unknown]; does not support [drop-unknown]
          """)
  void anImportErrorNamesItsCause(String before, String after, String message) {
    assertThatThrownBy(() -> importModel(INI.replace(before, after), "a ||| b ||| 1 1"))
        .isInstanceOf(TolkException.class)
        .hasMessageContainingAll("moses.ini", message);
  }

  @Test
  void exportAndReimportPreserveScores() {
    TranslationSystem trained =
        ToyLanguage.createUntunedTrainer()
            .preset("classic")
            .train(new ParallelText(List.of("a ||| &amp;"), List.of("[b] ' &lt;")))
            .use(Tokenizer.class, "none")
            .into(directory.resolve("trained"));
    Path out = directory.resolve("out");
    Moses.exportModel(directory.resolve("trained"), out, CONTEXT);
    List<String> lines =
        Stream.concat(
                ToyLanguage.generateText(20, 7).source().stream(),
                Stream.of("Le a ||| &amp; zèbre voit"))
            .toList();
    ReferenceScorer scorer =
        new ReferenceScorer(
            out.resolve("phrase-table.gz"), out.resolve("msd.gz"), out.resolve("lm.arpa"));
    assertScoresMatchReference(trained, lines, translation -> scorer.score(translation, 0.3, 0.2));
    assertScoresMatchReference(
        importModel(out.resolve("moses.ini")),
        lines,
        translation -> scorer.score(translation, 0.3, 0.2));
    assertThatThrownBy(() ->
            Moses.importModel(out.resolve("moses.ini"), directory.resolve("trained"), CONTEXT))
        .hasMessageContaining("holds a trained model");
    assertThatThrownBy(() -> Moses.exportModel(directory.resolve("trained"), out, CONTEXT))
        .hasMessageContaining("holds other files");
  }

  @Test
  void reproducesMosesRegressionTest() {
    Path model = RealData.getPath("formats/moses-model/regression-fr-en");
    TranslationSystem system = importModel(model.resolve("moses.ini"));
    List<String> lines = LineReader.readAll(model.resolve("to-translate.txt"), UTF_8);
    List<String> expected =
        LineReader.readAll(model.resolve("truth/results.txt"), UTF_8).stream()
            .map(line -> line.substring(line.indexOf('=') + 1).strip())
            .toList();
    List<Translation> translations = system.withSearch(system.search("beam")).translate(lines);
    for (int i = 0; i < 5; i++) {
      assertThat(translations.get(i).text()).isEqualTo(expected.get(i));
      assertThat(translations.get(i).score())
          .isCloseTo(Double.parseDouble(expected.get(5 + i)), within(0.01));
    }
    Path files = model.resolve("lexicalized-reordering");
    ReferenceScorer scorer =
        new ReferenceScorer(
            files.resolve("phrase-table.0-0.gz"),
            files.resolve("reordering-table.msd-bidirectional-fe.0.5.0-0.gz"),
            files.resolve("europarl.lm"));
    assertScoresMatchReference(system, lines, translation -> scorer.score(translation, 0.5, 0));
  }

  @Test
  void importsAModelWithPathsFromAnotherMachine() {
    Path model = RealData.getPath("formats/moses-model/trained-fr-en");
    ReferenceScorer scorer =
        new ReferenceScorer(
            model.resolve("model/phrase-table.gz"),
            model.resolve("model/reordering-table.wbe-msd-bidirectional-fe.gz"),
            model.resolve("lm/lm.arpa.en"));
    List<String> lines =
        LineReader.readAll(model.resolve("corpus/train-data-clean.fr"), UTF_8).stream()
            .limit(30)
            .map(MosesText::unescape)
            .toList();
    assertScoresMatchReference(
        importModel(model.resolve("model/moses.ini")),
        lines,
        translation -> scorer.score(translation, 0.3, 0.2));
  }
}
