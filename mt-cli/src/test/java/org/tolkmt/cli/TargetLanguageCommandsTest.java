package org.tolkmt.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every command that computes BLEU takes its tokenizer from the target language. */
class TargetLanguageCommandsTest {
  @TempDir Path directory;

  @Test
  void scoreFollowsTheTargetLanguage() throws IOException {
    Path reference = Files.writeString(directory.resolve("ref"), "小猫坐在红色的垫子上。\n他昨天买了3本书，都很好看。\n");
    Path output = Files.writeString(directory.resolve("out"), "小猫坐在绿色的垫子上。\n他昨天买了3本书，都很有意思。\n");
    // The expected score is sacreBLEU 2.6's.
    assertThat(
            CommandResult.of("score", "--ref", reference, "--tgt", "zh_Hant", output)
                .requireOutput())
        .startsWith("BLEU = 71.38")
        .contains("tok:zh");
    assertThat(
            CommandResult.of("score", "--ref", reference, "--tgt", "zh", reference, output)
                .requireOutput())
        .contains("71.38 ±", "tok:zh");
    CommandResult.of("score", "--ref", reference, output)
        .assertOneMessage(2, "no spaces", "--tgt", "bleu:tokenize=char");
    CommandResult.of("score", "--ref", reference, "--tgt", "ja-JP", output)
        .assertOneMessage(2, "MeCab", "--metric", "bleu:tokenize=char");
    assertThat(
            CommandResult.of("score", "--ref", reference, "--metric", "bleu:tokenize=13a", output)
                .requireOutput())
        .startsWith("BLEU = 0.00");
  }

  /** Writes c.en and its word-for-word translation, one code point for each word. */
  private void writeCorpus(String language, int firstCodePoint) throws IOException {
    Random random = new Random(1);
    List<List<Integer>> sentences =
        Stream.generate(() -> random.ints(8, 0, 20).boxed().toList()).limit(40).toList();
    Files.write(
        directory.resolve("c.en"),
        sentences.stream()
            .map(ids -> ids.stream().map(id -> "w" + id).collect(Collectors.joining(" ")))
            .toList());
    Files.write(
        directory.resolve("c." + language),
        sentences.stream()
            .map(ids ->
                ids.stream()
                    .map(id -> Character.toString(firstCodePoint + id))
                    .collect(Collectors.joining()))
            .toList());
  }

  private Path writeConfiguration(String language, String extraLines) throws IOException {
    return Files.writeString(
        directory.resolve("config.toml"),
        "src = 'en'\ntgt = '%s'\ntrain = 'c'\ndev = 'c'\npreset = 'classic'\n%s"
            .formatted(language, extraLines));
  }

  @ParameterizedTest
  @CsvSource({"zh-CN,0x4e00,zh", "ja,0x4e00,char", "ko,0xac00,char", "th,0x0e01,char"})
  void defaultTrainingReportsItsTokenizer(String language, int firstCodePoint, String expected)
      throws IOException {
    writeCorpus(language, firstCodePoint);
    Path model = directory.resolve("model");
    CommandResult training =
        CommandResult.of("train", "--config", writeConfiguration(language, ""), "--model", model);
    assertThat(training.status()).as(training.err()).isZero();
    assertThat(training.err()).containsPattern("Development bleu: .*tok:" + expected);
    assertThat(
            CommandResult.withInput(
                    "w1 w2 w3\n", "translate", "--model", model, "--rescorer", "mbr")
                .requireOutput())
        .hasLineCount(1);
    CommandResult tuning =
        CommandResult.of(
            "tune", "--model", model, "--dev", directory.resolve("c"), "--metric", "bleu");
    assertThat(tuning.status()).as(tuning.err()).isEqualTo(expected.equals("zh") ? 0 : 2);
  }

  @Test
  void experimentsFollowTheTargetLanguage() throws IOException {
    writeCorpus("zh", 0x4e00);
    Path grid = writeConfiguration("zh", "test = 'c'\ntuner = 'none'\n");
    assertThat(CommandResult.of("experiment", grid, "--json").requireOutput())
        .contains("tok:zh")
        .doesNotContain("tok:13a");

    writeCorpus("ja", 0x4e00);
    writeConfiguration("ja", "test = 'c'\ntuner = 'none'\n");
    CommandResult.of("experiment", grid).assertOneMessage(1, "config.toml", "bleu:tokenize=char");
    writeConfiguration("ja", "test = 'c'\ntuner = 'none'\nmetrics = ['chrf']\n");
    assertThat(CommandResult.of("experiment", grid, "--json").requireOutput())
        .containsPattern("bleu_by_length_signature.*tok:char");
  }
}
