package org.tolkmt.pipeline.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.Registry;
import org.tolkmt.api.Spec;
import org.tolkmt.api.decode.Engine;
import org.tolkmt.api.lm.Smoothing;
import org.tolkmt.api.search.Search;
import org.tolkmt.api.text.TextStep;
import org.tolkmt.api.text.Tokenizer;
import org.tolkmt.api.tune.Metric;
import org.tolkmt.pipeline.TestRegistry;

class ComponentSelectionTest {
  private final Registry registry = TestRegistry.createContext(ConfiguredEngine::new).registry();
  private final ComponentSelection selection = new ComponentSelection();

  private static final class ConfiguredEngine extends AbstractComponent implements Engine {
    ConfiguredEngine() {
      super("configured", "has settings for each of its components");
    }

    @Override
    public List<String> features() {
      return List.of("lm:order=2,model=(ngram:order=3,smoothing=katz:k=2)", "lm:order=4");
    }

    @Override
    public String search() {
      return "beam:beam=7";
    }

    @Override
    public List<String> getTargetSteps() {
      return List.of("truecase", "suffixes:whole=3");
    }

    @Override
    public Map<String, List<Float>> getInitialWeights() {
      return Map.of("lm:order=2", List.of(0.9f));
    }
  }

  private TrainingPlan resolve() {
    return selection.resolve(registry, "en", List.of(), false);
  }

  private List<Map<String, String>> getFeatureSettings(String name) {
    return resolve().features().stream()
        .filter(feature -> feature.name().equals(name))
        .map(feature -> feature.spec().settings())
        .toList();
  }

  @ParameterizedTest
  @CsvSource({"default, 200, 6, true", "classic, 400, 6, false", "word-based, 400, 2, false"})
  void searchSettingsMergeOverThePreset(
      String preset, String popLimit, String distortionLimit, boolean estimatesLimit) {
    selection.setPreset(preset);
    selection.addOverride(Search.class, Spec.parse("cube:table-limit=11"));
    assertThat(resolve().search().spec().settings())
        .containsEntry("table-limit", "11")
        .containsEntry("pop-limit", popLimit)
        .containsEntry("distortion-limit", distortionLimit);
    assertThat(resolve().estimatesDistortionLimit()).isEqualTo(estimatesLimit);
  }

  @Test
  void anExplicitDistortionLimitIsNotEstimated() {
    selection.addOverride(Search.class, Spec.parse("cube:distortion-limit=3"));
    assertThat(resolve().estimatesDistortionLimit()).isFalse();
  }

  @Test
  void layersMergeOnlyWithLayersOfTheSameName() {
    selection.setPreset("word-based");
    selection.addOverride(Search.class, Spec.parse("beam"));
    assertThat(resolve().search().spec()).isEqualTo(registry.get(Search.class, "beam").spec());
    selection.addOverride(Search.class, Spec.parse("cube:pop-limit=8,table-limit=5"));
    selection.addOverride(Search.class, Spec.parse("cube:pop-limit=9"));
    assertThat(resolve().search().spec().settings())
        .containsEntry("pop-limit", "9")
        .containsEntry("table-limit", "5")
        .containsEntry("distortion-limit", "2");
  }

  @Test
  void theFirstFeatureOfANameMergesAndTheSecondStartsFromDefaults() {
    selection.addFeature(Spec.parse("phrase-table:extractor=consistent:max-length=4"));
    selection.addFeature(Spec.parse("phrase-table"));
    assertThat(getFeatureSettings("phrase-table"))
        .extracting(settings -> settings.get("extractor") + " " + settings.get("scorer"))
        .containsExactly("consistent:max-length=4 kneser-ney", "consistent good-turing");
  }

  @Test
  void aNestedSpecMergesOverTheComponentsOwnDefault() {
    selection.addFeature(Spec.parse("nnjm:classes=exchange:classes=30"));
    assertThat(getFeatureSettings("nnjm").getFirst())
        .containsEntry("classes", "exchange:classes=30,sweeps=3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ngram:order=6               | ngram:order=6,smoothing=katz:k=2
          ngram:smoothing=katz        | ngram:order=3,smoothing=katz:k=2
          ngram:smoothing=add-k       | ngram:order=3,smoothing=add-k
          """)
  void nestedSpecsMergeRecursivelyOverTheEngine(String override, String expected) {
    selection.addOverride(Engine.class, Spec.parse("configured"));
    selection.addFeature(Spec.parse("lm").with("model", override));
    assertThat(getFeatureSettings("lm"))
        .extracting(settings -> settings.get("order") + " " + settings.get("model"))
        .containsExactly("2 " + expected, "4 ngram");
  }

  @Test
  void searchAndStepsMergeOverTheEngine() {
    selection.addOverride(Engine.class, Spec.parse("configured"));
    selection.addOverride(Search.class, Spec.parse("beam:table-limit=3"));
    selection.setTargetSteps(List.of("suffixes:novel=0.5"));
    selection.setSourceSteps(List.of("none"));
    TrainingPlan plan = resolve();
    assertThat(plan.search().spec().settings()).containsEntry("beam", "7");
    assertThat(plan.sourceSteps()).isEmpty();
    assertThat(plan.targetSteps()).hasSize(1);
    assertThat(plan.targetSteps().getFirst().spec().settings())
        .containsEntry("whole", "3")
        .containsEntry("novel", "0.5");
  }

  @Test
  void metricSettingsMergeOverTheDefaultTokenization() {
    selection.addOverride(Tokenizer.class, Spec.parse("none"));
    selection.addOverride(Metric.class, Spec.parse("bleu:case=mixed"));
    assertThat(resolve().metric().spec().settings()).containsEntry("tokenize", "none");
  }

  @Test
  void aFeaturesSmoothingMergesOverTheGlobalOne() {
    selection.addOverride(Smoothing.class, Spec.parse("katz:k=3"));
    List.of("lm", "lm:smoothing=katz", "lm:smoothing=add-k")
        .forEach(spec -> selection.addFeature(Spec.parse(spec)));
    assertThat(getFeatureSettings("lm"))
        .extracting(settings -> settings.get("smoothing"))
        .containsExactly("katz:k=3", "katz:k=3", "add-k");
  }

  @Test
  void presetWeightsStayUnlessTheScoresChange() {
    selection.addFeature(Spec.parse("lm:order=3"));
    selection.addFeature(Spec.parse("lm:text=mono"));
    selection.addFeature(Spec.parse("phrase-table:scores=channel"));
    assertThat(resolve().weights())
        .containsEntry("lm", List.of(0.22f))
        .doesNotContainKey("phrase-table");
  }

  @Test
  void weightsApplyOnlyToFeaturesWithTheSettingsOfTheirKey() {
    selection.addOverride(Engine.class, Spec.parse("configured"));
    selection.addFeature(Spec.parse("lm"));
    assertThat(resolve().weights()).containsKey("lm");
    ComponentSelection changed = new ComponentSelection();
    changed.addOverride(Engine.class, Spec.parse("configured"));
    changed.addFeature(Spec.parse("lm:order=3"));
    assertThat(changed.resolve(registry, "en", List.of(), false).weights()).isEmpty();
  }

  @Test
  void monolingualTextAddsALanguageModelWithTheSameSettings() {
    selection.addFeature(Spec.parse("lm:order=3"));
    assertThat(
            selection
                .resolve(registry, "en", List.of(), true)
                .features()
                .getLast()
                .spec()
                .settings())
        .containsEntry("order", "3")
        .containsEntry("text", "mono");
  }

  @Test
  void invalidPresetsAreRejected() {
    selection.setPreset("fast");
    assertThatThrownBy(this::resolve)
        .hasMessageContainingAll("fast", "classic, default, word-based");
    selection.addOverride(Engine.class, Spec.parse("configured"));
    selection.setPreset("classic");
    assertThatThrownBy(this::resolve).hasMessageContaining("not for configured");
  }

  @ParameterizedTest
  @CsvSource({"standard, truecase suffixes", "chars, truecase", "none, ''"})
  void onlyDefaultStepsAreFilteredByTheTokenizer(String tokenizer, String expected) {
    selection.addOverride(Tokenizer.class, Spec.parse(tokenizer));
    selection.setTargetSteps(List.of("truecase", "suffixes"));
    TrainingPlan plan = resolve();
    assertThat(String.join(" ", plan.sourceSteps().stream().map(TextStep::name).toList()))
        .isEqualTo(expected);
    assertThat(plan.targetSteps())
        .extracting(TextStep::name)
        .containsExactly("truecase", "suffixes");
  }
}
