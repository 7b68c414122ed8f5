package org.tolkmt.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Models of every format version, as they were stored. None of these files may ever be replaced.
 */
class StoredModelsTest {
  @TempDir static Path formatOneDirectory;
  @TempDir Path directory;

  @BeforeAll
  static void unpack() throws IOException {
    try (FileSystem zip =
        FileSystems.newFileSystem(Path.of("mt-cli/src/test/models/format-1.zip"))) {
      PathUtils.copyDirectory(zip.getPath("/"), formatOneDirectory);
    }
  }

  private static CommandResult translate(Path model) {
    return CommandResult.of(
        "translate", "--model", model, formatOneDirectory.resolve("input.de"), "--n-best", 3);
  }

  @Test
  void translationModelOutputIsUnchanged() throws IOException {
    assertThat(
            CommandResult.of(
                    "translate",
                    "--model",
                    formatOneDirectory.resolve("model"),
                    formatOneDirectory.resolve("input.de"))
                .requireOutput())
        .isEqualTo(Files.readString(formatOneDirectory.resolve("output.en")));
  }

  @Test
  void compactLanguageModelOutputIsUnchanged() throws IOException {
    assertThat(
            CommandResult.of(
                    "lm",
                    "score",
                    formatOneDirectory.resolve("compact.lm"),
                    formatOneDirectory.resolve("input.de"))
                .requireOutput())
        .isEqualTo(Files.readString(formatOneDirectory.resolve("scores")));
  }

  @Test
  void alignerOutputIsUnchanged() throws IOException {
    Path aligner =
        formatOneDirectory
            .resolve("model")
            .toFile()
            .listFiles((parent, name) -> name.startsWith("aligner"))[0]
            .toPath();
    assertThat(
            CommandResult.of(
                    "align",
                    "--load",
                    aligner.resolve("aligner.bin"),
                    formatOneDirectory.resolve("input.de"),
                    formatOneDirectory.resolve("output.en"))
                .requireOutput())
        .isEqualTo(Files.readString(formatOneDirectory.resolve("links")));
  }

  /// Deletes, truncates and corrupts each file in turn.
  @Test
  void corruptionIsDetectedOrLeavesTheOutputUnchanged() throws IOException {
    Path model = Directories.copy(formatOneDirectory.resolve("model"), directory.resolve("model"));
    String right = translate(model).requireOutput();
    Random random = new Random(1);
    int found = 0;
    for (File each : FileUtils.listFiles(model.toFile(), null, true).stream().sorted().toList()) {
      Path file = each.toPath();
      byte[] good = Files.readAllBytes(file);
      for (int trial = 0; trial < 4 && good.length > 0; trial++) {
        // A new file each time, for the old one may still be mapped.
        Files.deleteIfExists(file);
        if (trial > 0) {
          Files.write(
              file,
              trial == 1
                  ? Arrays.copyOf(good, random.nextInt(good.length))
                  : flip(good, random.nextInt(good.length * 8)));
        }
        CommandResult run = translate(model);
        if (run.status() != 0) {
          found++;
          assertThat(run.err())
              .hasLineCount(1)
              .contains(model.toString())
              .doesNotContain("--debug");
          assertThat(right).startsWith(run.out());
        } else if (!file.equals(model.resolve("model.toml"))) {
          assertThat(run.out()).as("%s, trial %d", file, trial).isEqualTo(right);
        }
      }
      Files.deleteIfExists(file);
      Files.write(file, good);
    }
    assertThat(found).isGreaterThan(50);
  }

  private static byte[] flip(byte[] good, int bit) {
    byte[] bad = good.clone();
    bad[bit / 8] ^= (byte) (1 << (bit % 8));
    return bad;
  }

  @Test
  void aMissingFeatureIsRejectedAndAChangedWeightIsReported() throws Exception {
    Path model = Directories.copy(formatOneDirectory.resolve("model"), directory.resolve("model"));
    Path manifest = model.resolve("model.toml");
    String whole = Files.readString(manifest);
    String cut = whole.substring(0, whole.lastIndexOf("[[feature]]"));
    Files.writeString(manifest, cut);
    translate(model).assertOneMessage(1, "model.toml", "corrupt or truncated");
    Files.writeString(manifest, cut.replace("checksum =", "# "));
    assertThat(translate(model).requireOutput()).isNotEmpty();

    ProcessBuilder translation =
        ChildProcess.of(List.of(), List.of(), "translate", "--model", model);
    Files.writeString(manifest, "# Mine\r\n" + whole.replace("\n", "\r\n"));
    assertThat(ChildProcess.finish(translation).err()).doesNotContain("model.toml");
    Files.writeString(manifest, whole.replace("weights = [1.0]", "weights = [3.0]"));
    assertThat(ChildProcess.finish(translation))
        .satisfies(CommandResult::requireOutput)
        .extracting(CommandResult::err)
        .asString()
        .contains("not those that were stored");
  }
}
