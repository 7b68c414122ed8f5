package org.tolkmt.experiment;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tolkmt.api.Registry;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.text.Tokenizer;
import org.tolkmt.core.io.Sha256;
import org.tolkmt.pipeline.TrainingConfig;
import org.tolkmt.pipeline.config.TomlTable;
import org.tolkmt.pipeline.config.TrainingOption;

/// A parsed experiment file.
///
/// @param systems the Cartesian product of the alternatives; the first is the baseline
/// @param test the path of the test set
/// @param metrics the specs of the metrics to report
/// @param seeds the random seeds; each system is trained once per seed
record Grid(List<Variant> systems, Path test, List<String> metrics, List<Long> seeds) {
  static final int MAX_RUNS = 1000;

  private static final int MAX_DIRECTORY_NAME_LENGTH = 80;
  private static final int HASH_DIGITS = 8;

  /// Returns the target language, which all systems share.
  Locale getTargetLanguage() {
    return Tokenizer.locale(systems.get(0).config().get(TrainingOption.TGT).get(0));
  }

  /// One system of the grid.
  ///
  /// @param config all of its options
  /// @param choices the values that come from the `grid` table, by option key, as written
  record Variant(TrainingConfig config, Map<String, String> choices) {
    String getName() {
      return choices.isEmpty()
          ? "baseline"
          : choices.entrySet().stream()
              .map(choice -> choice.getKey() + "=" + choice.getValue())
              .collect(Collectors.joining(" "));
    }

    /// Returns a directory name that is unique within the grid.
    String getDirectoryName() {
      String prefix = String.join("-", choices.values()).replaceAll("[^\\w]+", "-");
      String hash =
          HexFormat.of()
              .formatHex(Sha256.newDigest().digest(getName().getBytes(UTF_8)), 0, HASH_DIGITS / 2);
      return (prefix.substring(0, Math.min(prefix.length(), MAX_DIRECTORY_NAME_LENGTH))
              + "-"
              + hash)
          .replaceFirst("^-+", "");
    }

    private Variant with(TrainingOption option, List<String> values, Path file, Registry registry) {
      Map<String, String> extendedChoices = new LinkedHashMap<>(choices);
      extendedChoices.put(option.getKey(), values.isEmpty() ? "-" : String.join("+", values));
      List<String> resolved = config.with(option, values, file).get(option);
      return new Variant(config.withAdditions(option, resolved, registry), extendedChoices);
    }
  }

  static Grid read(Path file, long defaultSeed, Registry registry) {
    TomlTable root = TomlTable.read(file);
    List<Long> seeds = root.has("seeds") ? root.getLongs("seeds") : List.of(defaultSeed);
    List<String> metrics =
        root.has("metrics") ? root.getStrings("metrics") : List.of("bleu", "chrf");
    requireDistinct(file, "seeds", seeds);
    requireDistinct(file, "metrics", metrics);
    Variant shared = new Variant(TrainingConfig.of(root, file), Map.of());
    Optional<TomlTable> table = root.getTable("grid");
    root.has("test");
    root.requireNoOtherKeys();
    List<Variant> systems =
        table
            .map(grid -> expandGrid(shared, grid, seeds.size(), file, registry))
            .orElse(List.of(shared));
    return new Grid(systems, file.resolveSibling(root.getString("test")), metrics, seeds);
  }

  private static List<Variant> expandGrid(
      Variant shared, TomlTable grid, int seedCount, Path file, Registry registry) {
    // All systems translate one test set, so the languages cannot vary.
    Map<String, TrainingOption> options = new HashMap<>();
    Stream.of(TrainingOption.values())
        .filter(option ->
            option != TrainingOption.SRC
                && option != TrainingOption.TGT
                && grid.has(option.getKey()))
        .forEach(option -> options.put(option.getKey(), option));
    grid.requireNoOtherKeys();
    List<Variant> systems = List.of(shared);
    for (String key : grid.getKeys()) {
      TrainingOption option = requireNonNull(options.get(key));
      List<List<String>> alternatives = grid.getStringLists(key);
      requireDistinct(file, key, alternatives);
      if ((long) systems.size() * alternatives.size() * seedCount > MAX_RUNS) {
        throw new TolkException(
            file
                + ": a grid may have at most "
                + MAX_RUNS
                + " runs, counting each seed; split this one");
      }
      systems =
          systems.stream()
              .flatMap(system ->
                  alternatives.stream().map(values -> system.with(option, values, file, registry)))
              .toList();
    }
    return systems;
  }

  private static void requireDistinct(Path file, String key, List<?> values) {
    if (values.isEmpty() || Set.copyOf(values).size() < values.size()) {
      throw new TolkException(
          file + ": '" + key + "' must list at least one value, without duplicates");
    }
  }
}
