package org.tolkmt.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tolkmt.cli.base.Console;
import org.tolkmt.cli.data.DemoCorpus;
import org.tolkmt.pipeline.TranslationSystem;

/// Properties of text input that hold for every command.
class InputsTest {
  /// Each reads c.de and optionally c.en, and writes out. A name with ~ is a shared fixture.
  static final List<String> OF_PAIRS =
      List.of(
          "train --src de --tgt en --train ./c --preset classic --tuner none --model ./out",
          "tune --model ./tuned --dev ./c",
          "learn --model ./tuned ./c",
          "align ./c.de ./c.en --aligner diagonal",
          "align ./c.de ./c.en --load ~aligner",
          "phrases ./c.de ./c.en ~links --table ./out",
          "score --ref ./c.en ./c.de --metric bleu,chrf,ter --sentence-level",
          "text clean ./c.de ./c.en ./out ./out2");

  static final List<String> LINE_FOR_LINE =
      List.of(
          "translate --model ~model ./c.de",
          "lm score ~lm ./c.de",
          "lm filter ~lm ./c.de --max-perplexity 1e30",
          "text tokenize ./c.de",
          "text detokenize ./c.de",
          "text truecase ./c.de",
          "text detruecase ./c.de",
          "text bpe --codes ~codes ./c.de",
          "text bpe --undo ./c.de");

  static final List<String> ALL =
      Stream.of(
              OF_PAIRS,
              LINE_FOR_LINE,
              List.of(
                  "align-sentences ./c.de ./c.en",
                  "lm train ./c.de --output ./out",
                  "lm mix ~lm ~other.lm --dev ./c.de --output ./out",
                  "text bpe --learn 20 ./c.de"))
          .flatMap(List::stream)
          .toList();

  private static final int LINES = 12;
  private static final String GERMAN =
      createText(DemoCorpus.readSplit("dev").source(), "Was für ein Haus!");
  private static final String ENGLISH =
      createText(DemoCorpus.readSplit("dev").target(), "What a house!");

  @TempDir static Path shared;
  @TempDir Path temporary;
  private Path directory;

  private static String createText(List<String> lines, String second) {
    List<String> some = new ArrayList<>(lines.subList(0, LINES));
    some.set(1, second);
    return String.join("\n", some) + "\n";
  }

  @BeforeAll
  static void makeModels() throws IOException {
    DemoCorpus.copyTo(shared);
    Files.writeString(shared.resolve("links"), "\n\n0-0\n" + "\n".repeat(LINES - 3));
    for (String command :
        List.of(
            "train --src de --tgt en --train ~train --preset classic --search cube:pop-limit=5 --tuner none --model ~model",
            "align ~train.de ~train.en --save ~aligner",
            "lm train ~train.de --output ~lm",
            "lm train ~test.de --output ~other.lm",
            "lm train ~test.de --output ~lm.arpa")) {
      CommandResult.of(parseArguments(command, shared)).requireOutput();
    }
    Files.writeString(
        shared.resolve("codes"),
        CommandResult.of(parseArguments("text bpe --learn 50 ~train.de", shared)).requireOutput());
  }

  private static Object[] parseArguments(String command, Path directory) {
    return Stream.of((command + " --quiet").split(" ", -1))
        .map(word ->
            word.startsWith("./")
                ? directory.resolve(word.substring(2))
                : word.startsWith("~") ? shared.resolve(word.substring(1)) : word)
        .toArray();
  }

  private CommandResult run(String command, byte[] german, byte[] english) throws IOException {
    directory = Files.createTempDirectory(temporary, "run");
    Files.write(directory.resolve("c.de"), german);
    Files.write(directory.resolve("c.en"), english);
    if (command.contains("./tuned")) {
      Directories.copy(shared.resolve("model"), directory.resolve("tuned"));
    }
    return CommandResult.of(parseArguments(command, directory));
  }

  /// Returns all outputs of `command`, after encoding both input texts with `encoder`.
  private Map<String, String> collectOutputs(String command, Function<String, byte[]> encoder)
      throws IOException {
    String out = run(command, encoder.apply(GERMAN), encoder.apply(ENGLISH)).requireOutput();
    Map<String, String> result = Directories.hashContents(directory);
    result.keySet().removeAll(List.of("c.de", "c.en"));
    // Its first line is random.
    result.computeIfPresent(
        "tuned/corrections.log",
        (name, hash) ->
            TranslationSystem.openCorrections(directory.resolve("tuned")).list().toString());
    result.put("standard output", out);
    return result;
  }

  private static byte[] utf8(String text) {
    return text.getBytes(UTF_8);
  }

  @ParameterizedTest
  @FieldSource("ALL")
  void encodingLineEndingsAndThreadCountDoNotChangeTheOutput(String command) throws IOException {
    Map<String, String> clean = collectOutputs(command + " --threads 1", InputsTest::utf8);
    assertThat(collectOutputs(command, text -> utf8("\uFEFF" + text.strip().replace("\n", "\r\n"))))
        .isEqualTo(clean);
    assertThat(collectOutputs(command, text -> text.getBytes(StandardCharsets.UTF_16)))
        .isEqualTo(clean);
    assertThat(
            collectOutputs(
                command + " --encoding windows-1252",
                text -> text.getBytes(Charset.forName("windows-1252"))))
        .isEqualTo(clean);
    assertThat(collectOutputs(command + " --threads 4", InputsTest::utf8)).isEqualTo(clean);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "translate --model ~model ./c.de",
        "text tokenize ./c.de",
        "tune --model ./tuned --dev ./c"
      })
  void decomposedAccentsInRawTextChangeNothing(String command) throws IOException {
    assertThat(
            collectOutputs(command, text -> utf8(Normalizer.normalize(text, Normalizer.Form.NFD))))
        .isEqualTo(collectOutputs(command, InputsTest::utf8));
  }

  private void assertRejected(String command, byte[] german, String... parts) throws IOException {
    CommandResult run = run(command, german, utf8(ENGLISH));
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).hasLineCount(1).contains("c.de").contains(parts);
    assertThat(directory.toFile().list()).isSubsetOf("c.de", "c.en", "tuned");
  }

  @ParameterizedTest
  @FieldSource("ALL")
  void nonTextInputIsRejectedWithItsName(String command) throws IOException {
    assertRejected(
        command,
        "Ja.\nWas für ein Haus!\n".getBytes(StandardCharsets.ISO_8859_1),
        "line 2",
        "--encoding");
    assertRejected(command, utf8("a".repeat(2_000_000)), "line 1", "limit of 1,000,000");
    if (command.startsWith("lm ")) {
      assertRejected(command, Files.readAllBytes(shared.resolve("lm.arpa")), "ARPA");
    }
    assertRejected(command, Files.readAllBytes(shared.resolve("lm")), "language model");
  }

  @ParameterizedTest
  @FieldSource("OF_PAIRS")
  void unequalSidesAreRejectedWithBothCounts(String command) throws IOException {
    assertRejected(command, utf8(GERMAN + "Noch eine.\n"), "has " + (LINES + 1), "has " + LINES);
    assertThat(run(command, utf8(GERMAN + "Noch eine.\n"), utf8(ENGLISH)).out())
        .as("no work is done first")
        .isEmpty();
  }

  @ParameterizedTest
  @FieldSource("ALL")
  void noCharacterIsReservedAndOnlyALineFeedEndsALine(String command) throws IOException {
    String odd = "a\rb\u0085c\u2028d\fe\0f | ||| [] ((( <s> </s> <unk> &amp; @@ NULL क्या 👩‍👩‍👧";
    String german = GERMAN.replace("Was für ein Haus!", odd).replaceFirst(".*", "");
    String out = run(command, utf8(german), utf8(ENGLISH)).requireOutput();
    assertThat(out).doesNotContain("NaN", "Infinity");
    if (LINE_FOR_LINE.contains(command)
        || command.startsWith("align ")
        || command.startsWith("score")) {
      assertThat(out.chars().filter(c -> c == '\n').count()).isEqualTo(LINES);
    }
    if (command.startsWith("translate")) {
      assertThat(out)
          .startsWith("\n")
          .contains("|||", "(((", "<s>", "<unk>", "&amp;", "@@", "NULL", "क्या", "👩‍👩‍👧");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "train --src de --tgt en --train ./c --model ./c.de",
        "train --src de --tgt en --train ./c --model ./",
        "demo --model ./",
        "export --model ~model ./",
        "translate --model ~model ./c.de --output ./c.de",
        "align ./c.de ./c.en --save ./c.de",
        "align ./c.de ./c.en --dictionary ./c.en",
        "phrases ./c.de ./c.en ~links --table ./c.de",
        "phrases ./c.de ./c.en ~links --table ./out --reordering ./c.en",
        "lm train ./c.de --output ./c.de",
        "lm train ./c.de --vocabulary ./c.en --output ./c.en",
        "lm mix ~lm ~lm.arpa --dev ./c.de --output ./c.de",
        "text clean ./c.de ./c.en ./c.en ./out",
        "text clean ./c.de ./c.en ./out ./c.de"
      })
  void noInputIsOverwritten(String command) throws IOException {
    run(command, utf8(GERMAN), utf8(ENGLISH)).assertOneMessage(1, "choose a");
    assertThat(directory.toFile().list()).containsExactlyInAnyOrder("c.de", "c.en");
    assertThat(directory.resolve("c.de")).hasBinaryContent(utf8(GERMAN));
    assertThat(directory.resolve("c.en")).hasBinaryContent(utf8(ENGLISH));
  }

  @ParameterizedTest
  @FieldSource("ALL")
  void aClosedPipeIsAQuietExit(String command) throws IOException {
    run(command, utf8(GERMAN), utf8(ENGLISH)).requireOutput();
    StringWriter err = new StringWriter();
    Console console =
        new Console(
            InputStream.nullInputStream(),
            new OutputStream() {
              @Override
              public void write(int b) throws IOException {
                throw new IOException("Broken pipe");
              }
            },
            new PrintWriter(err, true),
            false);
    assertThat(
            Tolk.run(
                console,
                Stream.of(parseArguments(command, directory))
                    .map(String::valueOf)
                    .toArray(String[]::new)))
        .isZero();
    assertThat(err.toString()).doesNotContain("tolk:", "pipe");
  }
}
