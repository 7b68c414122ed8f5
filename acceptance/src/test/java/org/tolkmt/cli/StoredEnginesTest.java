package org.tolkmt.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.examples.Expander;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorInputStream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.tolkmt.cli.base.Console;

/**
 * Replays the commands that a release ran on its own models of every engine, and compares the
 * outputs. {@code create-archive.sh}, next to the archives, defines the models and the commands.
 *
 * <p>This class is in the command line's package so that it can run commands in-process.
 */
class StoredEnginesTest {
  private static final Path ARCHIVE_DIRECTORY = Path.of("acceptance/src/test/models");

  /** Matches scores, and also indices, for which the tolerance amounts to equality. */
  private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?([eE][-+]?\\d+)?");

  /** Matches the outputs with scores from PyTorch, whose rounding varies by version and CPU. */
  private static final Pattern NEURAL_OUTPUT = Pattern.compile("(rnn|attention|transformer).*");

  private static final double NEURAL_TOLERANCE = 1e-3;

  @TempDir Path directory;

  @TestFactory
  Stream<DynamicTest> reproducesOutputsOfFormat1() throws IOException {
    return createTests("format-1.tar.xz");
  }

  /** Each row of {@code commands.tsv} is the name of an expected output, then the arguments. */
  private Stream<DynamicTest> createTests(String archiveName) throws IOException {
    try (InputStream file = Files.newInputStream(ARCHIVE_DIRECTORY.resolve(archiveName));
        TarArchiveInputStream archive =
            new TarArchiveInputStream(new XZCompressorInputStream(file))) {
      new Expander().expand(archive, directory);
    }
    List<String> rows = Files.readAllLines(directory.resolve("commands.tsv"));
    assertThat(rows).isNotEmpty();
    return rows.stream()
        .map(row -> row.split("\t", 2))
        .map(fields -> dynamicTest(fields[0], () -> assertOutput(fields[0], fields[1])));
  }

  private void assertOutput(String outputName, String tabSeparatedArguments) throws IOException {
    String expected = Files.readString(directory.resolve("expected").resolve(outputName));
    String actual = runCommand(tabSeparatedArguments.split("\t", -1));
    if (!NEURAL_OUTPUT.matcher(outputName).matches()) {
      assertThat(actual).as(outputName).isEqualTo(expected);
      return;
    }
    assertThat(maskNumbers(actual)).as(outputName).isEqualTo(maskNumbers(expected));
    assertThat(parseNumbers(actual))
        .as(outputName)
        .containsExactly(parseNumbers(expected), within(NEURAL_TOLERANCE));
  }

  /** Returns the standard output. Arguments that start with {@code ./} are paths in the archive. */
  private String runCommand(String[] arguments) {
    String[] resolvedArguments =
        Arrays.stream(arguments)
            .map(argument ->
                argument.startsWith("./") ? directory + argument.substring(1) : argument)
            .toArray(String[]::new);
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    StringWriter errors = new StringWriter();
    Console console =
        new Console(InputStream.nullInputStream(), output, new PrintWriter(errors, true), false);
    int exitStatus = Tolk.run(console, resolvedArguments);
    assertThat(exitStatus).as("tolk %s%n%s", String.join(" ", arguments), errors).isZero();
    return output.toString(UTF_8);
  }

  private static String maskNumbers(String text) {
    return NUMBER.matcher(text).replaceAll("#");
  }

  private static double[] parseNumbers(String text) {
    return NUMBER.matcher(text).results().mapToDouble(n -> Double.parseDouble(n.group())).toArray();
  }
}
