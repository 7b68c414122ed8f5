package org.tolkmt.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tolkmt.api.Registry;
import org.tolkmt.core.Plugins;
import org.tolkmt.pipeline.config.TrainingOption;

class TrainingConfigTest {
  private final Registry registry = Plugins.defaultContext().registry();

  @TempDir Path directory;

  private TrainingConfig readConfig(String toml) throws IOException {
    return TrainingConfig.read(Files.writeString(directory.resolve("system.toml"), toml));
  }

  private static List<String> splitValues(String values) {
    return List.of(values.split(" ", -1));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SEARCH | cube:pop-limit=9 | cube:table-limit=2 | cube:pop-limit=9,table-limit=2
          SEARCH | cube:pop-limit=9 | cube:pop-limit=2 | cube:pop-limit=2
          SEARCH | cube:table-limit=9 | beam | beam
          TUNER | mira | none | none
          PRESET | classic | default | default
          TRAIN | a b | c | c
          FEATURE | lm:order=3 sparse | lm:text=mono lm | lm:order=3,text=mono sparse lm
          FEATURE | lm:smoothing=katz:k=2 | lm:smoothing=katz | lm:smoothing=katz:k=2
          SOURCE_STEP | truecase bpe:merges=5 | bpe | bpe:merges=5
          """)
  void overridesMergeByName(TrainingOption option, String base, String override, String expected) {
    TrainingConfig config =
        TrainingConfig.EMPTY
            .with(option, splitValues(base))
            .withOverrides(option, splitValues(override), registry);
    assertThat(config.get(option)).isEqualTo(splitValues(expected));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SEARCH | cube:pop-limit=9 | cube:table-limit=2 | cube:pop-limit=9,table-limit=2
          TRAIN | a b | c | a b c
          FEATURE | lm:order=3 | sparse lm:order=4 | lm:order=4 sparse
          SOURCE_STEP | truecase bpe:merges=5 | bpe:merges=6 | truecase bpe:merges=6
          """)
  void additionsKeepSharedValues(
      TrainingOption option, String base, String addition, String expected) {
    TrainingConfig config =
        TrainingConfig.EMPTY
            .with(option, splitValues(base))
            .withAdditions(option, splitValues(addition), registry);
    assertThat(config.get(option)).isEqualTo(splitValues(expected));
  }

  @Test
  void onlyPathsAreResolvedAgainstTheFile() throws IOException {
    TrainingConfig config = readConfig("train = ['a', 'b']\nfeature = 'osm'");
    assertThat(config.get(TrainingOption.TRAIN))
        .containsExactly(directory.resolve("a").toString(), directory.resolve("b").toString());
    assertThat(config.get(TrainingOption.FEATURE)).containsExactly("osm");
  }

  @Test
  void errorsNameTheOption() {
    assertThatThrownBy(() -> readConfig("serch = 'beam'")).hasMessageContaining("serch");
    assertThatThrownBy(() -> readConfig("src = 'fr'").createTrainer(Plugins.defaultContext()))
        .hasMessageContaining("--tgt");
    assertThatThrownBy(() -> TrainingConfig.EMPTY.with(TrainingOption.TUNER, List.of("a", "b")))
        .hasMessageContaining("tuner takes one value");
  }
}
