package org.tolkmt.pipeline;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.tolkmt.api.Component;
import org.tolkmt.api.Context;
import org.tolkmt.api.Registry;
import org.tolkmt.api.Spec;
import org.tolkmt.api.UsageException;
import org.tolkmt.pipeline.config.SpecMerger;
import org.tolkmt.pipeline.config.TomlTable;
import org.tolkmt.pipeline.config.TrainingOption;

/** The {@link TrainingOption}s of one system, as the user wrote them. Immutable. */
public final class TrainingConfig {
  /** No options. */
  public static final TrainingConfig EMPTY = new TrainingConfig(Map.of());

  private final Map<TrainingOption, List<String>> values;

  private TrainingConfig(Map<TrainingOption, List<String>> values) {
    this.values = values;
  }

  /** Reads a TOML file whose keys are options. Its paths are relative to the file. */
  public static TrainingConfig read(Path file) {
    TomlTable table = TomlTable.read(file);
    TrainingConfig config = of(table, file);
    table.requireNoOtherKeys();
    return config;
  }

  /// Reads the options in `table`, resolving paths against the directory of `file`.
  public static TrainingConfig of(TomlTable table, Path file) {
    TrainingConfig config = EMPTY;
    for (TrainingOption option : TrainingOption.values()) {
      if (table.has(option.getKey())) {
        config = config.with(option, option.readValues(table), file);
      }
    }
    return config;
  }

  /// Returns a copy in which `option` has the values `replacement`.
  public TrainingConfig with(TrainingOption option, List<String> replacement) {
    if (!option.isRepeatable() && replacement.size() != 1) {
      throw new UsageException(option.getKey() + " takes one value, not " + replacement);
    }
    Map<TrainingOption, List<String>> changed = new EnumMap<>(TrainingOption.class);
    changed.putAll(values);
    changed.put(option, List.copyOf(replacement));
    return new TrainingConfig(changed);
  }

  /// Returns a copy in which `option` has the values `replacement`, resolving paths against the
  /// directory of `file`.
  public TrainingConfig with(TrainingOption option, List<String> replacement, Path file) {
    return with(
        option,
        replacement.stream()
            .map(value -> option.isPath() ? file.resolveSibling(value).toString() : value)
            .toList());
  }

  /// Returns a copy with the command-line `overrides` for `option`. A spec inherits the settings of
  /// the current spec of its name. Features that `overrides` does not name stay; other values are
  /// replaced.
  public TrainingConfig withOverrides(
      TrainingOption option, List<String> overrides, Registry registry) {
    return merge(option, overrides, option == TrainingOption.FEATURE, registry);
  }

  /** As {@link #withOverrides}, but every option that may repeat keeps its current values. */
  public TrainingConfig withAdditions(
      TrainingOption option, List<String> additions, Registry registry) {
    return merge(option, additions, option.isRepeatable(), registry);
  }

  private TrainingConfig merge(
      TrainingOption option, List<String> overrides, boolean keepCurrent, Registry registry) {
    List<String> current = get(option);
    Optional<Class<? extends Component>> service = option.getSpecService();
    if (service.isEmpty() || current.isEmpty()) {
      return with(
          option,
          keepCurrent ? Stream.concat(current.stream(), overrides.stream()).toList() : overrides);
    }
    SpecMerger merger = new SpecMerger(registry, service.get());
    List<Spec> bases = SpecMerger.parseAll(current);
    List<Spec> specs = SpecMerger.parseAll(overrides);
    List<Spec> merged =
        keepCurrent ? merger.extendList(bases, specs) : merger.replaceList(bases, specs);
    return with(option, merged.stream().map(Spec::toString).toList());
  }

  public List<String> get(TrainingOption option) {
    return values.getOrDefault(option, List.of());
  }

  /// Creates a trainer with these components, but no corpora.
  public Trainer createTrainer(Context context) {
    Trainer trainer =
        TranslationSystem.trainer(getRequired(TrainingOption.SRC), getRequired(TrainingOption.TGT))
            .context(context);
    get(TrainingOption.MAX_TIME).forEach(trainer::maxTime);
    get(TrainingOption.PRESET).forEach(trainer::preset);
    values.forEach((option, specs) ->
        option.getService().ifPresent(service -> trainer.use(service, specs.get(0))));
    get(TrainingOption.FEATURE).forEach(trainer::feature);
    get(TrainingOption.WITHOUT_FEATURE).forEach(trainer::withoutFeature);
    Optional.of(get(TrainingOption.SOURCE_STEP))
        .filter(steps -> !steps.isEmpty())
        .ifPresent(trainer::sourceSteps);
    Optional.of(get(TrainingOption.TARGET_STEP))
        .filter(steps -> !steps.isEmpty())
        .ifPresent(trainer::targetSteps);
    if (get(TrainingOption.TRAIN).isEmpty() && trainer.needsText()) {
      getRequired(TrainingOption.TRAIN);
    }
    return trainer;
  }

  /// Creates a trainer with these components and corpora. `lineReader` reads the monolingual files,
  /// which may be streams.
  public Trainer createTrainer(
      Context context, Charset encoding, Function<Path, List<String>> lineReader) {
    Trainer trainer = createTrainer(context);
    get(TrainingOption.TRAIN).forEach(data -> trainer.train(trainer.read(Path.of(data), encoding)));
    get(TrainingOption.DEV).forEach(data -> trainer.tune(trainer.read(Path.of(data), encoding)));
    get(TrainingOption.MONO).forEach(file -> trainer.monolingual(lineReader.apply(Path.of(file))));
    return trainer;
  }

  private String getRequired(TrainingOption option) {
    return get(option).stream()
        .findFirst()
        .orElseThrow(() ->
            new UsageException(
                "training needs --"
                    + option.getKey()
                    + " "
                    + option.getLabel()
                    + ", or '"
                    + option.getKey()
                    + "' in its TOML file"));
  }
}
