package org.tolkmt.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ImportCommandTest {
  @Test
  void aModelImportedWithLanguagesTunesOnAPrefix(@TempDir Path directory) throws IOException {
    Files.writeString(directory.resolve("table"), "a ||| A ||| 0.5\nb ||| B ||| 0.5\n");
    Files.writeString(directory.resolve("dev.fr"), "a b a b\n");
    Files.writeString(directory.resolve("dev.en"), "A B A B\n");
    Path ini =
        Files.writeString(
            directory.resolve("moses.ini"),
            "[feature]\nPhraseDictionaryMemory name=T num-features=1 path=table\n[weight]\nT= 1\n");
    Path model = directory.resolve("model");
    Path development = directory.resolve("dev");
    CommandResult.of("import", ini, "--model", model, "--src", "fr").assertOneMessage(2, "--tgt");
    CommandResult.of("import", ini, "--model", model).requireOutput();
    CommandResult.of("tune", "--model", model, "--dev", development)
        .assertOneMessage(1, "--src and --tgt");
    CommandResult.of("import", ini, "--model", model, "--src", "fr", "--tgt", "en").requireOutput();
    CommandResult.of("tune", "--model", model, "--dev", development).requireOutput();
    assertThat(
            CommandResult.withInput("b\n", "translate", "--model", model, "--pop-limit", 9)
                .requireOutput())
        .isEqualTo("B\n");
  }
}
