package org.tolkmt.pipeline;

import com.google.auto.service.AutoService;
import java.util.List;
import java.util.Map;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.decode.Engine;
import org.tolkmt.pipeline.config.Preset;
import org.tolkmt.pipeline.config.TrainingOption;

/// Phrase-based translation, with the components of the preset `default.toml`.
@AutoService(Engine.class)
public final class PhraseEngine extends AbstractComponent implements Engine {
  public PhraseEngine() {
    super("phrase", "phrase-based statistical translation");
  }

  @Override
  public List<String> features() {
    return Preset.getDefault().getSpecs(TrainingOption.FEATURE).orElseThrow();
  }

  @Override
  public String search() {
    return Preset.getDefault().getSpec(TrainingOption.SEARCH).orElseThrow();
  }

  @Override
  public List<String> getSourceSteps() {
    return Preset.getDefault().getSpecs(TrainingOption.SOURCE_STEP).orElseThrow();
  }

  @Override
  public List<String> getTargetSteps() {
    return Preset.getDefault().getSpecs(TrainingOption.TARGET_STEP).orElseThrow();
  }

  @Override
  public String getTuner() {
    return Preset.getDefault().getSpec(TrainingOption.TUNER).orElseThrow();
  }

  @Override
  public Map<String, List<Float>> getInitialWeights() {
    return Preset.getDefault().weights();
  }
}
