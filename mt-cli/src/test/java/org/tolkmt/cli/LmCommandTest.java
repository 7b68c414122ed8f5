package org.tolkmt.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

class LmCommandTest {
  private static final String TEXT = "the cat sat\nthe cat ran\nthe dog sat\nthe cat sat\n";

  @TempDir Path directory;

  private Path trainModel(String name, Object... options) {
    Path model = directory.resolve(name);
    CommandResult.withInput(
            TEXT,
            Stream.concat(Stream.of("lm", "train", "--output", model), Stream.of(options))
                .toArray())
        .requireOutput();
    return model;
  }

  @Test
  void scoresEachLineAndTheCorpus() throws IOException {
    Path model = trainModel("m", "--order", 2, "--smoothing", "none");
    assertThat(
            CommandResult.withInput("the cat sat\r\n\nthe dog sat", "lm", "score", model)
                .requireOutput()
                .lines()
                .mapToDouble(Double::parseDouble)
                .toArray())
        .containsExactly(
            new double[] {Math.log10(0.75 * 2 / 3), -99 + Math.log10(0.25), Math.log10(0.25)},
            within(1e-4));
    JsonNode json =
        new ObjectMapper()
            .readTree(
                CommandResult.withInput("the dog sat\n", "lm", "score", model, "--json")
                    .requireOutput());
    assertThat(json.path("perplexity").asDouble()).isCloseTo(Math.sqrt(2), within(1e-6));
    assertThat(json.path("perplexity_without_oov")).isEqualTo(json.path("perplexity"));
    assertThat(List.of(json.path("tokens").asInt(), json.path("oov").asInt(-1)))
        .containsExactly(4, 0);
  }

  @Test
  void filtersByPerplexity() {
    assertThat(
            CommandResult.withInput(
                    "the  cat sat\nsat zebra the\n",
                    "lm",
                    "filter",
                    trainModel("m"),
                    "--max-perplexity",
                    4)
                .requireOutput())
        .isEqualTo("the  cat sat\n");
  }

  @ParameterizedTest
  @CsvSource({"m.arpa.gz,arpa", "m,fast", "m,compact"})
  void aCharacterModelOfOrderTwelveRemembersItsTokenizer(String name, String format) {
    Path model = trainModel(name, "--order", 12, "--tokenizer", "chars", "--format", format);
    assertThat(CommandResult.of("lm", "generate", model, "the d").requireOutput())
        .isEqualTo("the dog sat\n");
  }

  @Test
  void listsNextWordsAndSamplesBySeed() {
    Path model = trainModel("m", "--smoothing", "none");
    assertThat(CommandResult.of("lm", "generate", model, "the", "--next", 5).requireOutput())
        .isEqualTo("cat\t0.750000\ndog\t0.250000\n");
    IntFunction<String> sample =
        seed ->
            CommandResult.of(
                    "lm", "generate", model, "--temperature", 1, "--count", 30, "--seed", seed)
                .requireOutput();
    assertThat(sample.apply(1)).isEqualTo(sample.apply(1)).isNotEqualTo(sample.apply(2));
  }

  @Test
  void mixesAndConverts() throws IOException {
    Path mixed = directory.resolve("mixed");
    assertThat(
            CommandResult.withInput(
                    TEXT,
                    "lm",
                    "mix",
                    trainModel("a.arpa", "--order", 1),
                    trainModel("b"),
                    "--dev",
                    "-",
                    "--output",
                    mixed)
                .err())
        .contains("weight 1.0000 for " + directory.resolve("b"));
    Path arpa =
        Files.writeString(
            directory.resolve("arpa"),
            CommandResult.of("lm", "convert", mixed, "--output", "-").requireOutput());
    assertThat(CommandResult.of("lm", "generate", arpa).requireOutput()).isEqualTo("the cat sat\n");
  }

  @Test
  void invalidInputGetsOneMessageAndWritesNoFile() throws IOException {
    Path text = Files.writeString(directory.resolve("text"), TEXT);
    Path arpa = trainModel("m.arpa");
    Path fast = trainModel("m");
    Path out = directory.resolve("out");
    CommandResult.of("lm", "train", arpa, "--output", out, "--quiet")
        .assertOneMessage(1, "m.arpa", "an ARPA language model");

    CommandResult.of("lm", "score", arpa, fast, "--quiet")
        .assertOneMessage(1, "a Tolk fast language model file");
    CommandResult.of("lm", "score", text, fast).assertOneMessage(1, "text with no");
    CommandResult.of("lm", "train", text, "--output", text).assertOneMessage(1, "would change");
    CommandResult.of("lm", "train", text, "--output", out + ".gz")
        .assertOneMessage(2, "cannot be compressed");
    CommandResult.of("lm", "train", text, "--output", out, "--prune", "0,2,1")
        .assertOneMessage(2, "non-decreasing");
    CommandResult.withInput("\n\n", "lm", "train", "--output", out, "--quiet")
        .assertOneMessage(1, "no text");
    CommandResult.withInput("", "lm", "score", fast).assertOneMessage(1, "empty");
    CommandResult.of("lm", "mix", fast, fast, "--weights", "1", "--output", out)
        .assertOneMessage(2, "2 weights");
    assertThat(directory.toFile().list()).containsExactlyInAnyOrder("text", "m.arpa", "m");
  }

  @Test
  void anArpaFileIsInTheEncodingOfTheText() throws IOException {
    Path arpa =
        Files.writeString(
            directory.resolve("latin"),
            Files.readString(trainModel("m.arpa")).replace("cat", "été"),
            StandardCharsets.ISO_8859_1);
    assertThat(CommandResult.of("lm", "generate", arpa, "--encoding", "ISO-8859-1").requireOutput())
        .isEqualTo("the été sat\n");
  }
}
