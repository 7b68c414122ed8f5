package org.tolkmt.pipeline.config;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.Component;
import org.tolkmt.api.align.Aligner;
import org.tolkmt.api.align.Symmetrizer;
import org.tolkmt.api.decode.Engine;
import org.tolkmt.api.decode.FeatureProvider;
import org.tolkmt.api.lm.Smoothing;
import org.tolkmt.api.search.Search;
import org.tolkmt.api.text.Cleaner;
import org.tolkmt.api.text.TextStep;
import org.tolkmt.api.text.Tokenizer;
import org.tolkmt.api.tune.Metric;
import org.tolkmt.api.tune.Tuner;

/// A training option. It has the same name on the command line, in a configuration file and in a
/// grid.
public enum TrainingOption {
  SRC("LANG", false, "Source language."),
  TGT("LANG", false, "Target language."),
  TRAIN("DATA", true, "Parallel training corpus."),
  DEV("DATA", false, "Development set for tuning (default: held-out training pairs)."),
  MONO("FILE", true, "Monolingual target text, for a second language model."),
  ENGINE(
      Engine.class,
      "Translation engine (default: phrase). Plugins add rnn, attention, transformer, memory and transfer."),
  MAX_TIME("TIME", false, "Training time limit of a neural engine, such as 90m or 2h."),
  PRESET("NAME", false, "Base configuration: default, classic, word-based or a plugin's preset."),
  FEATURE("NAME", true, "Add a feature, or override its settings."),
  WITHOUT_FEATURE("NAME", true, "Remove a feature."),
  SOURCE_STEP("NAME", true, "Source preprocessing steps, replacing the preset's; may be 'none'."),
  TARGET_STEP("NAME", true, "Target preprocessing steps, replacing the preset's; may be 'none'."),
  TOKENIZER(Tokenizer.class, "The tokenizer; 'none' disables tokenization and truecasing."),
  CLEANER(Cleaner.class, "The corpus filter, such as length:max-length=100."),
  ALIGNER(Aligner.class, "The word aligner."),
  SYMMETRIZE(Symmetrizer.class, "The alignment symmetrization heuristic."),
  SMOOTHING(Smoothing.class, "The language model's smoothing."),
  SEARCH(Search.class, "The search algorithm, for tuning and as the model's default."),
  TUNER(Tuner.class, "The tuner; 'none' skips tuning."),
  METRIC(Metric.class, "The metric to tune for.");

  private final String label;
  private final boolean repeatable;
  private final String description;
  private final @Nullable Class<? extends Component> service;

  TrainingOption(String label, boolean repeatable, String description) {
    this(label, repeatable, description, null);
  }

  TrainingOption(Class<? extends Component> service, String description) {
    this("NAME", false, description, service);
  }

  TrainingOption(
      String label,
      boolean repeatable,
      String description,
      @Nullable Class<? extends Component> service) {
    this.label = label;
    this.repeatable = repeatable;
    this.description = description;
    this.service = service;
  }

  /// Returns the TOML key, which is also the command-line option without `--`.
  public String getKey() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /// Returns the placeholder for the value in help texts.
  public String getLabel() {
    return label;
  }

  /// Returns whether the option accepts several values.
  public boolean isRepeatable() {
    return repeatable;
  }

  public String getDescription() {
    return description;
  }

  public boolean isPath() {
    return this == TRAIN || this == DEV || this == MONO;
  }

  public Optional<Class<? extends Component>> getService() {
    return Optional.ofNullable(service);
  }

  /// Returns the service of the specs that it takes. Unlike [#getService()], this covers the
  /// options that may repeat.
  public Optional<Class<? extends Component>> getSpecService() {
    return switch (this) {
      case FEATURE -> Optional.of(FeatureProvider.class);
      case SOURCE_STEP, TARGET_STEP -> Optional.of(TextStep.class);
      default -> getService();
    };
  }

  /// Returns its values in `table`, which must have its key.
  public List<String> readValues(TomlTable table) {
    return repeatable ? table.getStrings(getKey()) : List.of(table.getString(getKey()));
  }
}
