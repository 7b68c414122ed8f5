package org.tolkmt.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tolkmt.cli.data.DemoCorpus;
import org.tolkmt.testkit.RealData;

/// Trains over an existing model under injected faults: kills, a full disk and low memory.
@EnabledOnOs(OS.LINUX)
class FaultsTest {
  private static final String SENTENCES =
      "Was für ein Haus!\nDer Hund ist groß.\nIch sehe den kleinen Garten nicht.\n";
  private static final int KILLS = 20;

  @TempDir static Path shared;
  private static String earlierAnswer;
  private static String laterAnswer;
  private static Map<String, String> unbroken;
  private static long millis;

  @TempDir Path directory;
  @TempDir Path temporary;

  @BeforeAll
  static void trainWithoutFaults(@TempDir Path temporary) throws Exception {
    DemoCorpus.copyTo(shared);
    for (String side : List.of("de", "en")) {
      Files.write(
          shared.resolve("tune." + side),
          Files.readAllLines(shared.resolve("dev." + side)).subList(0, 10));
    }
    CommandResult.of(
            "train",
            "--src",
            "de",
            "--tgt",
            "en",
            "--train",
            shared.resolve("test"),
            "--preset",
            "word-based",
            "--tuner",
            "none",
            "--model",
            shared.resolve("earlier"))
        .requireOutput();
    earlierAnswer = translate(shared.resolve("earlier"));

    Path later = Directories.copy(shared.resolve("earlier"), temporary.resolve("later"));
    long start = System.currentTimeMillis();
    ChildProcess.finish(ChildProcess.of(List.of(), List.of(), training(later))).requireOutput();
    millis = System.currentTimeMillis() - start;
    unbroken = Directories.hashContents(later);
    laterAnswer = translate(later);
    assertThat(laterAnswer).isNotEqualTo(earlierAnswer);
  }

  private static Object[] training(Path model) {
    return new Object[] {
      "train",
      "--src",
      "de",
      "--tgt",
      "en",
      "--train",
      shared.resolve("train"),
      "--dev",
      shared.resolve("tune"),
      "--search",
      "cube:pop-limit=10",
      "--quiet",
      "--model",
      model
    };
  }

  private static String translate(Path model) {
    return CommandResult.withInput(SENTENCES, "translate", "--model", model).requireOutput();
  }

  private Path copyExistingModel(String name) throws IOException {
    return Directories.copy(shared.resolve("earlier"), directory.resolve(name));
  }

  private ProcessBuilder createChildProcess(Path model, String... wrapper) {
    return ChildProcess.of(
        List.of(wrapper), List.of("-Djava.io.tmpdir=" + temporary), training(model));
  }

  private void assertResumes(Path model) {
    CommandResult.of(training(model)).requireOutput();
    assertThat(Directories.hashContents(model)).isEqualTo(unbroken);
    assertThat(temporary).isEmptyDirectory();
  }

  private void assertModelUnchanged(Path model) {
    assertThat(translate(model)).isEqualTo(earlierAnswer);
    assertThat(Directories.hashContents(model).keySet())
        .noneMatch(name -> name.contains(".partial") || name.matches(".*tolk-\\d.*"));
    assertResumes(model);
  }

  @Test
  void aKillAtAnyMomentLeavesAModelAndResumesToTheSameBytes() throws Exception {
    Random random = new Random(1);
    Set<Set<String>> leftBehind = new HashSet<>();
    for (int kill = 0; kill < KILLS; kill++) {
      Path model = copyExistingModel("model" + kill);
      Process process = createChildProcess(model).start();
      // One kill in each twentieth of the run time, so that every stage is covered.
      process.waitFor(
          (long) ((kill + random.nextDouble()) * millis / KILLS), TimeUnit.MILLISECONDS);
      process.destroyForcibly().waitFor();
      leftBehind.add(Directories.hashContents(model).keySet());
      assertThat(translate(model)).isIn(earlierAnswer, laterAnswer);
      assertResumes(model);
    }
    assertThat(leftBehind).as("the kills came at different stages").hasSizeGreaterThan(3);
  }

  /** A limit on the size of files makes writing fail as a full disk does. */
  @ParameterizedTest
  @ValueSource(ints = {4, 100})
  void aFullDiskGetsOneMessage(int kilobytes) throws Exception {
    Path model = copyExistingModel("model");
    ChildProcess.finish(
            createChildProcess(
                model,
                "bash",
                "-c",
                "ulimit -f " + kilobytes + " && LC_ALL=C.UTF-8 exec \"$@\"",
                "-"))
        .assertOneMessage(1, model.toString(), "File too large");
    assertModelUnchanged(model);
  }

  @Test
  void aReadOnlyDirectoryGetsOneMessageAndStillTranslates() throws Exception {
    Path model = copyExistingModel("model");
    Files.setPosixFilePermissions(model, PosixFilePermissions.fromString("r-xr-xr-x"));
    // Root ignores file permissions unless it drops that capability.
    String[] asAnyUser =
        Files.isWritable(model)
            ? new String[] {"setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"}
            : new String[0];
    ChildProcess.finish(createChildProcess(model, asAnyUser))
        .assertOneMessage(1, model.toString(), "permission denied");
    ChildProcess.finish(createChildProcess(model.resolve("new"), asAnyUser))
        .assertOneMessage(1, "new: permission denied");
    Path input = Files.writeString(directory.resolve("input"), SENTENCES);
    assertThat(
            ChildProcess.finish(
                    ChildProcess.of(
                        List.of(asAnyUser), List.of(), "translate", "--model", model, input))
                .requireOutput())
        .isEqualTo(earlierAnswer);
    Files.setPosixFilePermissions(model, PosixFilePermissions.fromString("rwx------"));
    assertModelUnchanged(model);
  }

  @ParameterizedTest
  @ValueSource(strings = {"-Xmx6m", "-Xmx10m"})
  void tooLittleMemoryGetsOneMessage(String heap) throws Exception {
    Path model = copyExistingModel("model");
    ChildProcess.finish(
            ChildProcess.of(
                List.of(), List.of(heap, "-Djava.io.tmpdir=" + temporary), training(model)))
        .assertOneMessage(1, "out of memory", "--memory");
    assertModelUnchanged(model);
  }

  @Test
  void aConcurrentRunIsRejectedAndTheFirstCompletes() throws Exception {
    Path model = copyExistingModel("model");
    int entries = model.toFile().list().length;
    Process first = createChildProcess(model).start();
    while (first.isAlive() && model.toFile().list().length == entries) {
      Thread.sleep(5);
    }
    CommandResult.of(training(model)).assertOneMessage(1, "another run is writing");
    assertThat(first.waitFor()).isZero();
    assertThat(Directories.hashContents(model)).isEqualTo(unbroken);
  }

  @Test
  void anAcknowledgedCorrectionSurvivesAKill() throws Exception {
    Path model = copyExistingModel("model");
    for (int round = 0; round < 3; round++) {
      Process process = ChildProcess.of(List.of(), List.of(), "learn", "--model", model).start();
      process.outputWriter(UTF_8).append("Haus " + round + "\thome " + round + "\n").flush();
      assertThat(process.inputReader(UTF_8).readLine()).isEqualTo("Learned 1 pair");
      process.outputWriter(UTF_8).append("Hund\tdoggy\n".repeat(4000)).flush();
      Thread.sleep(10L * round);
      process.destroyForcibly().waitFor();
    }
    assertThat(
            CommandResult.withInput("Haus 0\nHaus 2\n", "translate", "--model", model)
                .requireOutput())
        .isEqualTo("home 0\nhome 2\n");
    CommandResult.of("learn", "--model", model, "--remove", "Haus 1").requireOutput();
    assertThat(CommandResult.of("learn", "--model", model, "--list").requireOutput())
        .contains("Haus 0\thome 0\n", "Haus 2\t")
        .doesNotContain("Haus 1");
    CommandResult.of("learn", "--model", model, "--remove", "Haus 1")
        .assertOneMessage(1, "no correction");
  }

  /** With little memory, tables are read and not mapped. */
  @Test
  void aSmallHeapGivesTheSameTranslations() throws Exception {
    Path model = directory.resolve("model");
    CommandResult.of(
            "train",
            "--src",
            "en",
            "--tgt",
            "de",
            "--train",
            RealData.getPath("multi30k-tok/train"),
            "--preset",
            "classic",
            "--tuner",
            "none",
            "--model",
            model)
        .requireOutput();
    Path input =
        Files.write(
            directory.resolve("input"),
            Files.readAllLines(RealData.getPath("multi30k-tok/dev.en")).subList(0, 20));
    assertThat(
            ChildProcess.finish(
                    ChildProcess.of(
                        List.of(), List.of("-Xmx100m"), "translate", "--model", model, input))
                .requireOutput())
        .isEqualTo(CommandResult.of("translate", "--model", model, input).requireOutput());
  }

  @Test
  void anUnboundedLineIsRejectedWithASmallHeap() throws Exception {
    ChildProcess.finish(
            ChildProcess.of(
                List.of(
                    "bash",
                    "-c",
                    "head -c 100M /dev/zero | tr '\\0' a 2>/dev/null | timeout 60 \"$@\"",
                    "-"),
                List.of("-Xmx48m"),
                "translate",
                "--model",
                shared.resolve("earlier")))
        .assertOneMessage(1, "line 1", "limit of 1,000,000 characters");
  }

  @ParameterizedTest
  @ValueSource(strings = {"translate --model", "text tokenize --model"})
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void anotherProgramCanDriveItLineByLine(String command) throws Exception {
    Object[] arguments =
        Stream.concat(Stream.of(command.split(" ", -1)), Stream.of(shared.resolve("earlier")))
            .toArray();
    Process process = ChildProcess.of(List.of(), List.of(), arguments).start();
    try (Writer questions = process.outputWriter(UTF_8)) {
      for (String line : SENTENCES.lines().toList()) {
        questions.append(line).append('\n').flush();
        assertThat(process.inputReader(UTF_8).readLine() + "\n")
            .isEqualTo(CommandResult.withInput(line, arguments).requireOutput());
      }
    }
    assertThat(process.waitFor()).isZero();
  }
}
