package org.tolkmt.pipeline.config;

import static java.util.Objects.requireNonNull;

import java.net.URL;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.tolkmt.api.Registry;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.UsageException;
import org.tolkmt.core.Resources;

/// The resource `META-INF/tolk/presets/NAME.toml` of any jar: defaults that replace the engine's.
///
/// @param name the file's name without `.toml`
/// @param specs the component specs of each option that the file sets
/// @param weights initial weights, in the form of
///   [org.tolkmt.api.decode.Engine#getInitialWeights()]
/// @param estimatesDistortionLimit whether the distortion limit is estimated from the alignments
public record Preset(
    String name,
    Map<TrainingOption, List<String>> specs,
    Map<String, List<Float>> weights,
    Optional<Boolean> estimatesDistortionLimit) {
  static final String DEFAULT_NAME = "default";

  private static final String DIRECTORY = "META-INF/tolk/presets/";
  private static final String EXTENSION = ".toml";
  private static final String ESTIMATE_KEY = "estimate-distortion-limit";

  /// Defers parsing to the first use, because translation needs no preset.
  private static final class DefaultHolder {
    static final Preset PRESET =
        read(
            DEFAULT_NAME,
            requireNonNull(Preset.class.getResource("/" + DIRECTORY + DEFAULT_NAME + EXTENSION)));
  }

  /// Returns the built-in `default.toml`.
  public static Preset getDefault() {
    return DefaultHolder.PRESET;
  }

  /// Finds the preset `name` in the jars of `registry`. The default preset replaces nothing, since
  /// its values apply wherever the engine has none.
  static Preset find(String name, Registry registry) {
    if (name.equals(DEFAULT_NAME)) {
      return new Preset(name, Map.of(), Map.of(), Optional.empty());
    }
    List<URL> files =
        name.matches("[-\\w.]+") ? registry.findResources(DIRECTORY + name + EXTENSION) : List.of();
    List<Preset> presets = files.stream().map(file -> read(name, file)).distinct().toList();
    if (presets.isEmpty()) {
      List<String> names =
          registry.findResources(DIRECTORY).stream()
              .flatMap(directory -> Resources.listFileNames(directory).stream())
              .filter(file -> file.endsWith(EXTENSION))
              .map(file -> file.substring(0, file.length() - EXTENSION.length()))
              .distinct()
              .sorted()
              .toList();
      throw new UsageException(
          "there is no preset named '" + name + "'; choose from " + String.join(", ", names));
    }
    if (presets.size() > 1) {
      throw new TolkException(
          "the preset '"
              + name
              + "' has different definitions in "
              + files
              + "; remove or rename one");
    }
    return presets.getFirst();
  }

  private static Preset read(String name, URL file) {
    TomlTable table = TomlTable.parse(Resources.readString(file), file.toString());
    Map<TrainingOption, List<String>> specs = new HashMap<>();
    for (TrainingOption option : TrainingOption.values()) {
      if (option.getSpecService().isPresent() && table.has(option.getKey())) {
        specs.put(option, option.readValues(table));
      }
    }
    Map<String, List<Float>> weights = new HashMap<>();
    table
        .getTable("weights")
        .ifPresent(entries ->
            entries
                .getKeys()
                .forEach(key -> weights.put(key, List.copyOf(entries.getFloats(key)))));
    Optional<Boolean> estimates = table.getBoolean(ESTIMATE_KEY);
    table.requireNoOtherKeys();
    return new Preset(name, Map.copyOf(specs), Map.copyOf(weights), estimates);
  }

  /// Returns the specs of `option`, or empty if this preset does not set it.
  public Optional<List<String>> getSpecs(TrainingOption option) {
    return Optional.ofNullable(specs.get(option));
  }

  /// Returns the spec of an `option` that takes one, or empty if this preset does not set it.
  public Optional<String> getSpec(TrainingOption option) {
    return getSpecs(option).map(List::getFirst);
  }
}
