package org.tolkmt.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tolkmt.cli.data.DemoCorpus;
import org.tolkmt.core.corpus.WhiteSpace;
import org.tolkmt.pipeline.ParallelText;
import org.tolkmt.testkit.RealData;

class AlignCommandTest {
  private static final ParallelText TEXT = DemoCorpus.readSplit("train");

  @TempDir static Path directory;
  private static Path model;
  private static String links;

  @BeforeAll
  static void train() throws IOException {
    model = directory.resolve("aligner");
    links =
        CommandResult.of(
                "align",
                Files.write(directory.resolve("de"), TEXT.source()),
                Files.write(directory.resolve("en"), TEXT.target()),
                "--save",
                model,
                "--dictionary",
                directory.resolve("dictionary"))
            .requireOutput();
  }

  @Test
  void oneFileTwoFilesAndASavedModelGiveTheSameLinks() {
    String joined =
        IntStream.range(0, TEXT.size())
            .mapToObj(i -> TEXT.source().get(i) + " ||| " + TEXT.target().get(i) + "\r\n")
            .collect(Collectors.joining());
    assertThat(links).hasLineCount(TEXT.size());
    assertThat(CommandResult.withInput(joined, "align").requireOutput()).isEqualTo(links);
    assertThat(CommandResult.withInput(joined, "align", "--load", model).requireOutput())
        .isEqualTo(links);
  }

  @Test
  void aSavedAlignerKeepsItsTokenizerAndSymmetrizer() {
    Path source = directory.resolve("de");
    Path target = directory.resolve("en");
    Path saved = directory.resolve("tokenized.aligner");
    String expected =
        CommandResult.of(
                "align",
                source,
                target,
                "--aligner=joint:prefix=3",
                "--tokenizer=standard",
                "--symmetrize=union",
                "--save",
                saved)
            .requireOutput();
    assertThat(expected).isNotEqualTo(links);
    assertThat(CommandResult.of("align", source, target, "--load", saved).requireOutput())
        .isEqualTo(expected);
    assertThat(
            CommandResult.of(
                    "align",
                    source,
                    target,
                    "--load",
                    saved,
                    "--aligner=joint",
                    "--tokenizer=standard")
                .requireOutput())
        .isEqualTo(expected);
    assertThat(
            CommandResult.of("align", source, target, "--load", saved, "--symmetrize=intersect")
                .requireOutput())
        .hasSizeLessThan(expected.length());
    CommandResult.of("align", source, target, "--load", saved, "--tokenizer=none")
        .assertOneMessage(2, "--tokenizer none", "saved with standard");
    CommandResult.of("align", source, target, "--load", saved, "--aligner=joint:prefix=4")
        .assertOneMessage(2, "--aligner joint:prefix=4", "prefix=3");
    CommandResult.of("align", source, target, "--load", model, "--tokenizer=standard")
        .assertOneMessage(2, "--tokenizer standard", "saved with none");
  }

  @Test
  void everyLineGetsALineAndAFiniteScore() {
    String input =
        "der Hund ||| the dog\n\nHund |||\n"
            + "und ".repeat(2000)
            + "||| "
            + "xyz ".repeat(2000)
            + "\n";
    assertThat(
            CommandResult.withInput(input, "align", "--load", model, "--scores")
                .requireOutput()
                .lines())
        .hasSize(4)
        .allMatch(line -> line.matches("[-\\d ]*\t-?\\d+\\.\\d+"))
        .first()
        .asString()
        .startsWith("0-0 1-1\t");
  }

  @Test
  void writesADictionary() throws IOException {
    assertThat(
            Files.readAllLines(directory.resolve("dictionary")).stream()
                .filter(line -> line.startsWith("Hund\t"))
                .findFirst()
                .orElseThrow())
        .startsWith("Hund\tdog\t");
  }

  @Test
  void evaluatesTheLastLinesAgainstGold() throws IOException {
    Path gold = Files.writeString(directory.resolve("gold"), "0-0 1?1 1-0\n");
    assertThat(
            CommandResult.withInput(
                    "a ||| b\nder Hund ||| the dog\n", "align", "--load", model, "--gold", gold)
                .err())
        .contains("precision 100.00  recall 50.00  AER 25.00");
  }

  @Test
  void drawsAGridAndEscapesSvgText() throws Exception {
    assertThat(
            CommandResult.withInput("der Hund ||| the dog", "align", "--load", model, "--show", 1)
                .requireOutput())
        .isEqualTo("┌ the\n│ ┌ dog\n■ · der\n· ■ Hund\n");
    String svg =
        CommandResult.withInput(
                "<script>&\0 ||| dog", "align", "--load", model, "--show", 1, "--svg")
            .requireOutput();
    assertThat(
            DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(svg.getBytes(UTF_8)))
                .getDocumentElement()
                .getTextContent())
        .contains("<script>&");
  }

  @Test
  void invalidInputGetsOneMessage() {
    CommandResult.withInput("a ||| b\nc\n", "align")
        .assertOneMessage(1, "line 2", "source ||| target");
    CommandResult.withInput("a\n", "align", "-", directory.resolve("en"))
        .assertOneMessage(1, "1 lines", "en has " + TEXT.size());
    CommandResult.withInput("a ||| b", "align", "--load", directory.resolve("de"))
        .assertOneMessage(1, "not a Tolk joint aligner file");
    CommandResult.of(
            "align",
            directory.resolve("de"),
            directory.resolve("en"),
            "--save",
            directory.resolve("en"))
        .assertOneMessage(1, "would change");
    CommandResult.withInput("# 1\nx\nNULL ({ }) a ({ 2 })\n", "align", "--giza")
        .assertOneMessage(1, "line 3", "is out of range");
  }

  @Test
  void readsGizasFiles() {
    assertThat(
            CommandResult.withInput(
                    "# Sentence pair (1)\nx y z\nNULL ({ 2 }) a ({ }) ({ ({ 1 3 })\n",
                    "align",
                    "--giza")
                .requireOutput())
        .isEqualTo("1-0 1-2\n");
    List<String> ours =
        CommandResult.of(
                "align",
                "--giza",
                RealData.getPath("formats/giza/en-fr.A3.final.gz"),
                RealData.getPath("formats/giza/fr-en.A3.final.gz"),
                "--symmetrize",
                "union")
            .requireOutput()
            .lines()
            .toList();
    List<String> moses =
        RealData.readLines("formats/moses-model/trained-fr-en/model/aligned.grow-diag-final-and");
    assertThat(ours).hasSameSizeAs(moses);
    IntStream.range(0, moses.size())
        .forEach(i ->
            assertThat(WhiteSpace.split(ours.get(i))).containsAll(WhiteSpace.split(moses.get(i))));
  }

  @Test
  void alignsSentences() throws IOException {
    Path german =
        Files.writeString(
            directory.resolve("book.de"),
            "Es war im Jahr 1848.\nDer Winter war\tlang und sehr kalt.\nNiemand kam nach Bern.\n");
    assertThat(
            CommandResult.withInput(
                    "It was in 1848.\nThe winter was long and very cold, and nobody came to Bern.\n",
                    "align-sentences",
                    german,
                    "-")
                .requireOutput())
        .isEqualTo(
            "Es war im Jahr 1848.\tIt was in 1848.\nDer Winter war lang und sehr kalt. Niemand kam nach Bern.\tThe winter was long and very cold, and nobody came to Bern.\n");
  }

  @Test
  void aCopyScoresAsABlankSideDoes() {
    assertThat(
            CommandResult.withInput("der Hund ||| der Hund\n", "align", "--load", model, "--scores")
                .requireOutput())
        .endsWith("\t-100.000\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"joint", "ibm3"})
  void trainsOnLongLinesAndRejectsLinesOverTheLimit(String aligner) {
    Random random = new Random(1);
    String text =
        Stream.generate(() ->
                random.ints(210, 0, 400).mapToObj(i -> "s" + i).collect(Collectors.joining(" ")))
            .limit(40)
            .map(line -> line + " ||| " + line.replace('s', 't') + "\n")
            .collect(Collectors.joining());
    CommandResult run = CommandResult.withInput(text, "align", "--aligner", aligner);
    assertThat(run.requireOutput().lines())
        .hasSize(40)
        .allMatch(line ->
            WhiteSpace.split(line).stream().filter(link -> link.matches("(\\d+)-\\1")).count()
                > 190);
    CommandResult.withInput(
            text + "a ".repeat(2200) + "||| " + "b ".repeat(2200), "align", "--aligner", aligner)
        .assertOneMessage(1, "line 41", "2048");
  }
}
