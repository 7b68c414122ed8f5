package org.tolkmt.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tolkmt.api.Progress;
import org.tolkmt.cli.base.Console;
import org.tolkmt.cli.base.ConsoleProgress;
import org.tolkmt.cli.data.DemoCorpus;
import org.tolkmt.core.io.LineReader;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

class TolkTest {
  @TempDir static Path model;
  private static String demo;

  @TempDir Path directory;

  @BeforeAll
  static void runTheDemo() {
    demo = CommandResult.of("demo", "--model", model).requireOutput();
  }

  private Path writeFile(String name, String text) throws IOException {
    return Files.writeString(directory.resolve(name), text);
  }

  private CommandResult train(Object... more) {
    return CommandResult.of(
        Stream.concat(
                Stream.of(
                    "train",
                    "--src",
                    "de",
                    "--tgt",
                    "en",
                    "--train",
                    directory.resolve("c"),
                    "--model",
                    directory.resolve("m")),
                Arrays.stream(more))
            .toArray());
  }

  @Test
  void theDemoScoresWellOnSentencesItHasNotSeen() {
    Matcher bleu = Pattern.compile("BLEU = ([\\d.]+)").matcher(demo);
    assertThat(bleu.find()).isTrue();
    assertThat(Double.parseDouble(bleu.group(1))).isGreaterThan(60);
    assertThat(demo).contains("model-written", "tolk train");
    assertThat(
            Stream.of("train", "dev", "test")
                .flatMap(part -> DemoCorpus.readSplit(part).source().stream()))
        .doesNotHaveDuplicates();
  }

  @Test
  void translatesLineForLine() {
    assertThat(
            CommandResult.withInput(
                    "Was für ein Haus!\r\n\nWas fu\u0308r ein Haus!", "translate", "--model", model)
                .requireOutput())
        .isEqualTo("What a house!\n\nWhat a house!\n");
  }

  @Test
  void writesNBestListsInMosesFormatAndAsJson() throws IOException {
    List<String> list =
        CommandResult.withInput(
                "\nein ||| Das Haus ist groß\n", "translate", "--model", model, "--n-best", 3)
            .requireOutput()
            .lines()
            .toList();
    assertThat(list)
        .hasSize(4)
        .allMatch(line ->
            line.matches(
                "[01] \\|\\|\\| [^|]* \\|\\|\\| phrase-table= [^|]* lm= [^|]* \\|\\|\\| \\S+"));
    JsonNode json =
        new ObjectMapper()
            .readTree(
                CommandResult.withInput(
                        "Was für ein Haus!", "translate", "--model", model, "--n-best", 2, "--json")
                    .requireOutput());
    assertThat(json.get("text").asString()).isEqualTo("What a house!");
    assertThat(json.get("alignment").toString()).contains("[3,2]");
    assertThat(json.at("/n_best/1/features/hierarchical-msd")).hasSize(6);
    assertThat(json.at("/n_best/1/score").asDouble()).isLessThan(json.get("score").asDouble());
  }

  @Test
  void explainsATranslation() {
    assertThat(
            CommandResult.withInput(
                    "Der Hund ist groß.",
                    "translate",
                    "--model",
                    model,
                    "--explain",
                    "--search",
                    "beam",
                    "--beam",
                    20)
                .requireOutput())
        .startsWith("The dog is big.")
        .contains("Hund", "phrase-table", "total", "Runners-up");
  }

  @Test
  void writesCompressedFilesButNeverOverItsInputs() throws IOException {
    Path input = writeFile("in", "Was für ein Haus!\n");
    CommandResult.of("translate", "--model", model, input, "--output", directory.resolve("out.gz"))
        .requireOutput();
    assertThat(LineReader.readAll(directory.resolve("out.gz"), UTF_8))
        .containsExactly("What a house!");
    CommandResult.of(
            "translate",
            "--model",
            model,
            input,
            "--output",
            Files.createSymbolicLink(directory.resolve("link"), input))
        .assertOneMessage(1, "would change");
    CommandResult.of("translate", "--model", model, input, "--output", model.resolve("model.toml"))
        .assertOneMessage(1, "would change");
    assertThat(input).hasContent("Was für ein Haus!");
  }

  @Test
  void badCorporaEachGetOneMessage() throws IOException {
    writeFile("c.de", "a\nb\n");
    train().assertOneMessage(1, "c.en: no such file");
    writeFile("c.en", "a\n");
    train().assertOneMessage(1, "c.de has 2 lines", "c.en has 1");
    writeFile("c.en", "a\nb\n");
    train().assertOneMessage(1, "the same text");
    Files.write(directory.resolve("c.en"), "a\nsüß\n".getBytes(StandardCharsets.ISO_8859_1));
    train().assertOneMessage(1, "c.en, line 2", "--encoding");
    writeFile("c.de", "");
    writeFile("c.en", "");
    train().assertOneMessage(1, "empty");
    assertThat(directory.resolve("m")).doesNotExist();
  }

  @Test
  void wrongUsageExitsWithTwo() throws IOException {
    writeFile("c.de", "a\n");
    writeFile("c.en", "b\n");
    train("--aligner", "giza").assertOneMessage(2, "choose from diagonal, hmm");
    train("--threads", 0).assertOneMessage(2, "at least 1");
    train("--memory", "lots").assertOneMessage(2, "2G");
    CommandResult.of("translate", "--model", model, "--pop-limit", 0)
        .assertOneMessage(2, "pop-limit");
    assertThat(CommandResult.of("translate").status()).isEqualTo(2);
    assertThat(CommandResult.of().status()).isEqualTo(2);
    assertThat(CommandResult.of("train", "--help").requireOutput())
        .contains("--mono", "--threads", "Example");
  }

  @Test
  void scoresTranslations() throws IOException {
    Path reference = writeFile("ref", "a b c d e\n");
    assertThat(CommandResult.withInput("a b c d e\n", "score", "--ref", reference).requireOutput())
        .startsWith("BLEU = 100.00");
    JsonNode json =
        new ObjectMapper()
            .readTree(
                CommandResult.of(
                        "score",
                        "--json",
                        "--ref",
                        reference,
                        reference,
                        writeFile("short", "a b c d"))
                    .requireOutput());
    assertThat(json.at("/1/score").asDouble()).isCloseTo(100 * Math.exp(-0.25), within(1e-9));
    CommandResult.withInput("a\n", "score", "--ref", "-").assertOneMessage(2, "only one file");
    CommandResult.withInput("a\nb\n", "score", "--ref", reference)
        .assertOneMessage(1, "2 lines", "ref has 1");
  }

  @Test
  void textStagesUndoEachOther() {
    String text = "Was für ein Haus!\n\nSag mir, was „das“ ist.\n";
    String truecased =
        CommandResult.withInput(
                CommandResult.withInput(text, "text", "tokenize").requireOutput(),
                "text",
                "truecase")
            .requireOutput();
    assertThat(truecased).startsWith("was für ein Haus !\n");
    assertThat(
            CommandResult.withInput(
                    CommandResult.withInput(truecased, "text", "detruecase").requireOutput(),
                    "text",
                    "detokenize")
                .requireOutput())
        .isEqualTo(text);
  }

  @Test
  void cleansACorpus() throws IOException {
    CommandResult.of(
            "text",
            "clean",
            writeFile("de", "Ja.\n\nNein.\n"),
            writeFile("en", "Yes.\nWhat?\nNo.\n"),
            directory.resolve("de2"),
            directory.resolve("en2"))
        .requireOutput();
    assertThat(directory.resolve("en2")).hasContent("Yes.\nNo.\n");
  }

  @Test
  void phrasesChecksItsLinks() throws IOException {
    Object[] command = {
      "phrases",
      "--quiet",
      writeFile("f", "a\nb c\n"),
      writeFile("e", "x\ny\n"),
      writeFile("links", "0-0\n\n"),
      "--table",
      directory.resolve("table"),
      "--scorer",
      "relative-frequency"
    };
    CommandResult.of(command).requireOutput();
    assertThat(directory.resolve("table"))
        .hasContent("a ||| x ||| 1 1 1 1 ||| 0-0 ||| 1 1 1 ||| |||");
    writeFile("links", "0-0\n0-1\n");
    CommandResult.of(command).assertOneMessage(1, "links, line 2", "0-1");
    writeFile("links", "0-0\n");
    CommandResult.of(command).assertOneMessage(1, "links has 1 lines");
  }

  @Test
  void aTerminalGetsABar() throws InterruptedException {
    StringWriter err = new StringWriter();
    try (Progress.Task task =
        new ConsoleProgress(new Console(System.in, System.out, new PrintWriter(err), true))
            .start("Counting", 1000)) {
      for (int step = 0; step < 1000 && !err.toString().matches("(?s).*[1-9]%.*"); step++) {
        task.advance(1);
        Thread.sleep(50);
      }
    }
    assertThat(err.toString())
        .containsPattern("[1-9]% \\[")
        .containsPattern("\rCounting: [\\d.]+ s");
  }

  @Test
  void listsPlugins() {
    assertThat(CommandResult.of("plugins").requireOutput())
        .contains("aligner", "diagonal", "pop-limit=");
  }
}
