package org.tolkmt.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// A unit without a target is never scored against an empty reference.
class MissingReferencesTest {
  private static final String COMPLETE_UNIT = "der Hund schläft hier\tthe dog sleeps here\n";

  @TempDir Path directory;

  private Path writeFile(String name, String text) throws IOException {
    return Files.writeString(directory.resolve(name), text);
  }

  @Test
  void scoreReportsTheCountAndTheFirstUnit() throws IOException {
    Path references = writeFile("test.tsv", COMPLETE_UNIT + "die Katze\t\ndas Haus\t\n");
    CommandResult.withInput(
            "the dog sleeps here\nthe cat\nthe house\n", "score", "--ref", references)
        .assertOneMessage(1, "test.tsv", "reference is missing in 2 of 3 units, first in unit 2");
  }

  @Test
  void scoreAcceptsBlankLinesInPlainReferences() throws IOException {
    Path references = writeFile("test.en", "the dog sleeps here\n\n");
    assertThat(CommandResult.of("score", "--ref", references, references).requireOutput())
        .startsWith("BLEU = 100.00");
  }

  @Test
  void experimentRejectsAUnitWithOneSide() throws IOException {
    writeFile("train.tsv", COMPLETE_UNIT);
    Path grid =
        writeFile("grid.toml", "src = 'de'\ntgt = 'en'\ntrain = 'train.tsv'\ntest = 'test.tsv'\n");
    writeFile("test.tsv", COMPLETE_UNIT + "die Katze\t\n");
    CommandResult.of("experiment", grid)
        .assertOneMessage(1, "test.tsv", "reference is missing in 1 of 2 units, first in unit 2");
    writeFile("test.tsv", "\tthe cat\n" + COMPLETE_UNIT);
    CommandResult.of("experiment", grid)
        .assertOneMessage(1, "test.tsv", "source is missing in 1 of 2 units, first in unit 1");
  }
}
