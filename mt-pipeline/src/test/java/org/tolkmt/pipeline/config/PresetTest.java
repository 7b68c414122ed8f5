package org.tolkmt.pipeline.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tolkmt.api.Component;
import org.tolkmt.api.Spec;
import org.tolkmt.api.search.Search;
import org.tolkmt.core.Plugins;
import org.tolkmt.pipeline.ToyLanguage;
import org.tolkmt.pipeline.model.ModelToml;

class PresetTest {
  private static final String SMALL =
      """
      aligner = "diagonal"
      tuner = "none"
      smoothing = "witten-bell"
      search = "cube:table-limit=5"
      feature = ["phrase-table", "lm:order=2", "unknown-word"]

      [weights]
      lm = [0.7]
      """;

  private final ComponentSelection selection = new ComponentSelection();

  @TempDir Path pluginDirectory;

  private void writePlugin(String presetName, String toml) throws IOException {
    try (ZipOutputStream jar =
        new ZipOutputStream(Files.newOutputStream(pluginDirectory.resolve("presets.jar")))) {
      jar.putNextEntry(new ZipEntry("META-INF/tolk/presets/"));
      jar.putNextEntry(new ZipEntry("META-INF/tolk/presets/" + presetName + ".toml"));
      jar.write(toml.getBytes(UTF_8));
    }
  }

  private TrainingPlan resolve(String presetName) {
    selection.setPreset(presetName);
    return selection.resolve(
        Plugins.contextWith(List.of(pluginDirectory)).registry(), "en", List.of(), false);
  }

  @Test
  void aPluginPresetOverridesTheEngineButNotTheUser() throws IOException {
    writePlugin("small", SMALL);
    selection.addOverride(Search.class, Spec.parse("cube:distortion-limit=1"));
    TrainingPlan plan = resolve("small");
    assertThat(plan.features())
        .extracting(Component::name)
        .containsExactly("phrase-table", "lm", "unknown-word");
    assertThat(plan.features().get(1).spec().settings())
        .containsEntry("order", "2")
        .containsEntry("smoothing", "witten-bell");
    assertThat(plan.weights()).isEqualTo(Map.of("lm", List.of(0.7f)));
    assertThat(plan.search().spec().settings())
        .containsEntry("table-limit", "5")
        .containsEntry("distortion-limit", "1")
        .containsEntry("pop-limit", "400");
    assertThat(plan.tuner()).isEmpty();
    assertThat(plan.sourceSteps())
        .extracting(Component::name)
        .containsExactly("truecase", "suffixes");
  }

  @Test
  void editingAPresetInvalidatesOnlyTheAffectedStages(@TempDir Path model) throws IOException {
    List<String> before = trainFeatureStages(SMALL, model);
    List<String> after = trainFeatureStages(SMALL.replace("order=2", "order=3"), model);
    assertThat(after.get(0)).isNotEmpty().isEqualTo(before.get(0));
    assertThat(after.get(1)).isNotEqualTo(before.get(1));
  }

  private List<String> trainFeatureStages(String toml, Path model) throws IOException {
    writePlugin("small", toml);
    ToyLanguage.createUntunedTrainer()
        .preset("small")
        .context(Plugins.contextWith(List.of(pluginDirectory)))
        .into(model)
        .close();
    return ModelToml.read(model).features().stream()
        .map(feature -> feature.component().directory())
        .toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          small   | tuner = 'pro'                 | smal    | choose from classic, default, small, word-based
          small   | train = 'corpus'              | small   | small.toml: unknown key 'train'
          small   | tuner = 1                     | small   | small.toml: 'tuner' must be a string in quotes
          small   | estimate-distortion-limit = 1 | small   | must be true or false
          small   | tuner =                       | small   | small.toml, line 1
          classic | tuner = 'pro'                 | classic | different definitions
          """)
  void errorsNameTheFileOrTheAvailablePresets(
      String suppliedName, String toml, String requestedName, String message) throws IOException {
    writePlugin(suppliedName, toml);
    assertThatThrownBy(() -> resolve(requestedName)).hasMessageContaining(message);
  }
}
