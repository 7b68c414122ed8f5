package org.tolkmt.transfer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.foreign.Arena;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tolkmt.api.Context;
import org.tolkmt.api.Spec;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.decode.Engine;
import org.tolkmt.api.text.TextStep;
import org.tolkmt.api.tune.Metric;
import org.tolkmt.core.Plugins;
import org.tolkmt.core.corpus.WhiteSpace;
import org.tolkmt.pipeline.Glossary;
import org.tolkmt.pipeline.ParallelText;
import org.tolkmt.pipeline.Translation;
import org.tolkmt.pipeline.TranslationSystem;
import org.tolkmt.testkit.Corpora;
import org.tolkmt.testkit.EngineContract;
import org.tolkmt.testkit.RealData;
import org.tolkmt.testkit.SubcommandContract;

class TransferTest {
  private static final Context CONTEXT = Plugins.defaultContext();

  @TempDir static Path modelDirectory;
  private static TranslationSystem system;
  @TempDir Path directory;

  @Nested
  class TheEngine extends EngineContract {}

  @Nested
  class TheCommand extends SubcommandContract {}

  @BeforeAll
  static void trainWithNoCorpus() {
    system =
        TranslationSystem.trainer("en", "hi").use(Engine.class, "transfer").into(modelDirectory);
  }

  private static TranslationSystem withLevel(String level) {
    return system.withSearch(Spec.parse("rules:level=" + level));
  }

  /** The Hindi is model-written. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          The girl goes to school|लड़की स्कूल जाती है
          The boy goes to school.|लड़का स्कूल जाता है।
          The small boys are playing in the big room.|छोटे लड़के बड़े कमरे में खेल रहे हैं।
                    The boy bought the book.|लड़के ने किताब खरीदी।
          My sister will come tomorrow.|मेरी बहन कल आएगी।
          I don't drink tea.|मैं चाय नहीं पीता।
          Can you open the door?|क्या तुम दरवाज़ा खोल सकते हो?
          She has two cars.|उसके पास दो गाड़ियाँ हैं।
          He has %d books.|उसके पास %d किताबें हैं।
          {name} has a dog.|{name} के पास कुत्ता है।
          I will never go...|मैं कभी नहीं जाऊँगा...
          The|The
          We like music.|हमें संगीत पसंद है।
          The girl's dog was black.|लड़की का कुत्ता काला था।
          """)
  void reordersAndInflectsAtTransferAndInterlinguaLevels(String english, String hindi) {
    assertThat(
            Stream.of("transfer", "interlingua")
                .map(level -> withLevel(level).translate(english).text()))
        .containsOnly(Normalizer.normalize(hindi, Normalizer.Form.NFC));
  }

  @Test
  void directLevelIsWordForWordAndScoreCountsGaps() {
    assertThat(withLevel("direct").translate("The girl goes to school").text())
        .isEqualTo("लड़की जाना को स्कूल");
    assertThat(system.translate("The girl goes to school").score()).isZero();
    assertThat(system.translate("I live in Zwolle."))
        .extracting(Translation::text, Translation::score)
        .containsExactly("मैं Zwolle में रहता हूँ।", -1.0);
    assertThat(
            system
                .withGlossary(new Glossary(Map.of("school", "पाठशाला")))
                .translate("The boy is in the school.")
                .text())
        .isEqualTo("लड़का पाठशाला में है।");
    assertThat(system.translate("I read the <b>book</b> of %s.").text())
        .contains("<b>किताब</b>")
        .containsOnlyOnce("%s");
  }

  @Test
  void explainsEachLevel() {
    TranslationSystem interlingua = withLevel("interlingua");
    assertThat(
            String.join(
                "\n",
                interlingua.browser().describe(interlingua.translate("The girl goes to school"))))
        .containsSubsequence(
            "tags",
            "analysis.rules: ",
            "noun-phrase (",
            "subj: girl",
            "to-frames.rules",
            "agent: girl",
            "from-frames.rules",
            "order.rules",
            "generation.rules",
            "जाती है");
  }

  private Path exportGrammar() throws IOException {
    new GrammarCommand()
        .run(
            List.of(directory.resolve("grammar").toString()),
            InputStream.nullInputStream(),
            OutputStream.nullOutputStream(),
            CONTEXT);
    return directory.resolve("grammar");
  }

  private TranslationSystem train(String target, String options) {
    return TranslationSystem.trainer("en", target)
        .use(Engine.class, "transfer:grammar=" + directory.resolve("grammar") + options)
        .into(directory.resolve("model"));
  }

  @Test
  void analysisAndFramesAreReusableForAnotherTargetLanguage() throws IOException {
    Path grammar = exportGrammar();
    Files.writeString(
        grammar.resolve("dictionary.tsv"),
        "\uFEFFgirl\tNOUN\tknabino\t\r\nbook\tNOUN\tlibro\r\nread\tVERB\tlegi\r\nbuy\tVERB\taĉeti\r\n");
    Files.writeString(grammar.resolve("from-frames.rules"), "article: definite=yes -> +det=la\n");
    Files.writeString(
        grammar.resolve("order.rules"),
        "svo: VERB -> order=agent,_,theme,*\nnoun: NP -> order=det,_,*\n");
    Files.writeString(
        grammar.resolve("generation.rules"),
        "plural: number=pl -> word+=j\naccusative: role=theme -> word+=n\npast: tense=past -> word~i>is\n");
    assertThat(train("eo", ",level=interlingua").translate("The girl bought books").text())
        .isEqualTo("la knabino aĉetis librojn");

    Files.writeString(grammar.resolve("order.rules"), "vso: VERB -> order=_,agent,theme,*\n");
    assertThat(train("eo", ",level=interlingua").translate("The girl bought books").text())
        .as("retraining picks up the edited file")
        .startsWith("aĉetis");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          order.rules|VERB -> order=_,*|name: conditions
          order.rules|a: VERB|has no actions
          order.rules|a: VERB -> order=subj,obj|needs _
          transfer.rules|a: lemma= -> a=b|not a feature
          transfer.rules|a: VERB -> swap|not an action
          analysis.rules|a: <det: DET> <amod: ADJ>|one head
          analysis.rules|a: <det: DET <NOUN>|expected an item
          dictionary.tsv|dog NOUN hundo|tab-separated
          dictionary.tsv|dog\tN\thundo|not a tag
          dictionary.tsv|dog\tNOUN\thundo\tmasculine|feature=value
          """)
  void syntaxErrorReportsFileAndLine(String file, String line, String message) throws IOException {
    Files.writeString(exportGrammar().resolve(file), "# A comment\n\n" + line + "\n");
    assertThatThrownBy(() -> train("hi", ""))
        .isInstanceOf(TolkException.class)
        .hasMessageContainingAll(file + ", line 3", message);
  }

  @Test
  void rejectsUnsupportedLanguages() {
    assertThatThrownBy(() ->
            TranslationSystem.trainer("en", "de").use(Engine.class, "transfer").into(directory))
        .hasMessageContaining("another grammar");
  }

  @Test
  void randomTokensArePermutedAndTranslatedWithoutError() {
    Preorder step = new Preorder();
    step.train(Corpora.of(List.of()), Locale.ENGLISH, directory, CONTEXT);
    TextStep.Transform preorder = step.load(directory, Locale.ENGLISH, Arena.ofAuto());
    assertThat(
            String.join(
                " ",
                preorder.applyToStrings(
                    WhiteSpace.split("the girl has bought a book for her brother ."))))
        .isEqualTo("the girl her brother for a book bought has .");

    List<String> words =
        WhiteSpace.split(
            "I she the dog 's have to go is not can let of and what going book , ? . very big in that don 't 3 Zwolle");
    Random random = new Random(1);
    for (int trial = 0; trial < 300; trial++) {
      List<String> randomTokens =
          random.ints(1 + random.nextInt(14), 0, words.size()).mapToObj(words::get).toList();
      assertThat(preorder.applyToStrings(randomTokens))
          .containsExactlyInAnyOrderElementsOf(randomTokens);
      assertThat(
              withLevel(List.of("transfer", "direct", "interlingua").get(trial % 3))
                  .translate(String.join(" ", randomTokens))
                  .score())
          .isNotPositive();
    }
  }

  @Test
  void preorderedSystemKeepsPlaceholders() {
    ParallelText text =
        new ParallelText(
            List.of(
                "the girl reads a book",
                "the boy reads a letter",
                "a girl",
                "a book",
                "a boy",
                "reads"),
            List.of(
                "ladki kitab padhti", "ladka patr padhti", "ladki", "kitab", "ladka", "padhti"));
    TranslationSystem phrases =
        TranslationSystem.trainer("en", "hi")
            .preset("classic")
            .sourceSteps(List.of("preorder"))
            .train(text)
            .into(directory);
    assertThat(phrases.browser().prepareSource("the boy reads a book"))
        .containsExactly("the", "boy", "a", "book", "reads");
    assertThat(phrases.translate("the boy reads a %s").text())
        .contains("padhti")
        .containsOnlyOnce("%s");
  }

  /** The grammar was developed on the odd lines. */
  @Test
  void transferBeatsDirectOnTheEvenLinesOfTatoeba() {
    List<String[]> pairs =
        RealData.readLines("formats/tatoeba/manythings.en-hi.tsv").stream()
            .map(line -> line.split("\t", -1))
            .filter(pair -> WhiteSpace.split(pair[0]).size() <= 6)
            .toList();
    List<String[]> even =
        IntStream.range(0, pairs.size()).filter(k -> k % 2 == 1).mapToObj(pairs::get).toList();
    ToDoubleFunction<String> chrf =
        level ->
            CONTEXT
                .registry()
                .get(Metric.class, "chrf")
                .score(
                    withLevel(level).translate(even.stream().map(pair -> pair[0]).toList()).stream()
                        .map(Translation::text)
                        .toList(),
                    List.of(even.stream().map(pair -> pair[1]).toList()));
    assertThat(chrf.applyAsDouble("transfer")).isGreaterThan(chrf.applyAsDouble("direct") + 8);
  }
}
