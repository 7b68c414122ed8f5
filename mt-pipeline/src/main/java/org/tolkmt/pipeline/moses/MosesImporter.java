package org.tolkmt.pipeline.moses;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.tolkmt.api.Context;
import org.tolkmt.api.Spec;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.UsageException;
import org.tolkmt.api.decode.Feature;
import org.tolkmt.api.decode.FeatureProvider;
import org.tolkmt.api.moses.MosesFeature;
import org.tolkmt.api.search.Search;
import org.tolkmt.core.corpus.HeapVocabulary;
import org.tolkmt.core.corpus.MappedVocabulary;
import org.tolkmt.core.io.LineFormatException;
import org.tolkmt.core.store.ResourceArena;
import org.tolkmt.pipeline.model.LoadedModel;
import org.tolkmt.pipeline.model.Manifest;
import org.tolkmt.pipeline.model.ModelDirectory;
import org.tolkmt.pipeline.model.ModelToml;
import org.tolkmt.pipeline.model.WeightedModel;
import org.tolkmt.pipeline.moses.MosesIni.FeatureLine;
import org.tolkmt.pipeline.stage.Fingerprint;
import org.tolkmt.pipeline.stage.Stage;

/// Creates a model directory from a `moses.ini` and its text files.
public final class MosesImporter {
  private static final String MOSES_TABLE_LIMIT = "20";
  private static final String MOSES_POP_LIMIT = "1000";
  private static final String MOSES_STACK_SIZE = "200";
  private static final String MOSES_BEAM_THRESHOLD = "0.00001";

  /** Arguments of any feature that are validated here or in {@link MosesIni}, or have no effect. */
  private static final Set<String> COMMON_ARGUMENTS =
      Set.of(
          "name",
          "num-features",
          "tuneable",
          "factor",
          "input-factor",
          "output-factor",
          "verbosity",
          "filterable");

  private final Path iniFile;
  private final MosesIni ini;
  private final Context context;
  private final Map<String, Integer> sourceIds = new LinkedHashMap<>();
  private final Map<String, Integer> targetIds = new LinkedHashMap<>();

  public MosesImporter(Path iniFile, Context context) {
    this.iniFile = iniFile;
    this.ini = new MosesIni(iniFile);
    this.context = context;
  }

  /// Imports all features in one stage, because they build shared vocabularies.
  public void importTo(Path directory, String sourceLanguage, String targetLanguage) {
    List<FeatureLine> lines = ini.parseFeatures();
    Map<String, List<Float>> weights = ini.parseWeights();
    Fingerprint inputs = new Fingerprint(context.registry());
    inputs.add(Integer.toString(ini.getMaxPhraseLength()));
    for (FeatureLine line : lines) {
      FeatureProvider provider = findProvider(line);
      inputs.add(provider).add(line.line().words());
      if (provider.needs() != FeatureProvider.Needs.NOTHING) {
        inputs.add(ini.resolvePath(line));
      }
    }
    validateWeightsAndMapping(lines, weights);
    Spec search = createSearchSpec(lines);
    try (ModelDirectory model = ModelDirectory.lock(directory)) {
      if (Files.exists(directory.resolve(ModelToml.FILE))
          && !ModelToml.read(directory).isImported()) {
        throw new TolkException(
            directory + ": this directory holds a trained model; import into another one");
      }
      Stage stage =
          model.createStage(Manifest.IMPORT_STAGE, inputs, (out, _) -> convertFeatures(lines, out));
      stage.getOrBuildOutput();
      List<Manifest.WeightedFeature> features = new ArrayList<>();
      for (FeatureLine line : lines) {
        FeatureProvider provider = findProvider(line);
        String featureDirectory =
            provider.needs() == FeatureProvider.Needs.NOTHING
                ? ""
                : stage.getName() + "/" + getDirectoryName(line, lines);
        features.add(
            new Manifest.WeightedFeature(
                line.name(),
                new Manifest.StoredComponent(new Spec(provider.name(), Map.of()), featureDirectory),
                weights.getOrDefault(line.name(), List.of()),
                Map.of()));
      }
      Manifest manifest =
          new Manifest(
              new Manifest.Side(sourceLanguage, List.of()),
              new Manifest.Side(targetLanguage, List.of()),
              Spec.parse("none"),
              stage.getName(),
              Optional.empty(),
              search,
              features,
              Optional.empty(),
              "",
              List.of());
      try (ResourceArena arena = new ResourceArena()) {
        WeightedModel loaded = load(directory, manifest, arena);
        for (int i = 0; i < lines.size(); i++) {
          validateArguments(lines.get(i), loaded.getTerms().get(i).feature());
        }
        manifest = manifest.withWeightsOf(loaded);
      }
      model.publish(manifest);
    }
  }

  private WeightedModel load(Path directory, Manifest manifest, ResourceArena arena) {
    try {
      return LoadedModel.open(directory, manifest, context.registry(), arena).features();
    } catch (UsageException e) {
      throw new TolkException(iniFile + ": " + e.getMessage(), e);
    }
  }

  /** Checks the common arguments that describe the loaded feature. */
  private void validateArguments(FeatureLine line, Feature feature) {
    String scoreCount = Integer.toString(feature.initialWeights().length);
    String declaredCount = line.arguments().getOrDefault("num-features", scoreCount);
    if (!declaredCount.equals(scoreCount)) {
      throw ini.createError(
          line.line(),
          "num-features=" + declaredCount + ", but " + line.name() + " has " + scoreCount);
    }
    String tuneable = line.arguments().get("tuneable");
    if (tuneable != null && MosesFeature.isFalse(tuneable) == feature.isTunable()) {
      throw createArgumentError(line, "tuneable=" + tuneable);
    }
  }

  private TolkException createArgumentError(FeatureLine line, String argument) {
    return ini.createError(line.line(), "Tolk cannot import " + line.type() + " with " + argument);
  }

  private void validateWeightsAndMapping(
      List<FeatureLine> lines, Map<String, List<Float>> weights) {
    Set<String> unused = new TreeSet<>(weights.keySet());
    for (FeatureLine line : lines) {
      unused.remove(line.name());
      if (weights.getOrDefault(line.name(), List.of()).isEmpty()
          && !line.type().equals("UnknownWordPenalty")) {
        throw ini.createError(line.line(), line.name() + " has no weights in [weight]");
      }
    }
    if (!unused.isEmpty()) {
      throw new TolkException(
          iniFile
              + ": there are weights for "
              + String.join(", ", unused)
              + ", but no such feature");
    }
    long tables = lines.stream().filter(this::isTable).count();
    int paths = ini.getSection("mapping").size();
    // Without [mapping], Moses uses only the first table.
    if (tables != Math.max(1, paths)) {
      throw new TolkException(
          iniFile
              + ": "
              + tables
              + " phrase tables and "
              + paths
              + " lines in [mapping]; there must be a table, and a line for each");
    }
  }

  private boolean isTable(FeatureLine line) {
    return line.type().startsWith("PhraseDictionary");
  }

  /// Returns the provider that has the type of `line` and supports all of its arguments.
  private FeatureProvider findProvider(FeatureLine line) {
    Set<String> known = new TreeSet<>();
    List<MosesFeature> candidates = new ArrayList<>();
    for (FeatureProvider provider : context.registry().getAll(FeatureProvider.class)) {
      if (provider instanceof MosesFeature moses) {
        known.addAll(moses.getMosesTypes());
        if (moses.getMosesTypes().contains(line.type())) {
          candidates.add(moses);
        }
      }
    }
    if (candidates.isEmpty()) {
      throw ini.createError(
          line.line(),
          "Tolk cannot import the feature %s; the supported features are %s"
              .formatted(line.type(), String.join(", ", known)));
    }
    candidates.sort(Comparator.comparingInt(moses -> findUnsupportedArguments(line, moses).size()));
    List<String> unsupported = findUnsupportedArguments(line, candidates.get(0));
    if (!unsupported.isEmpty()) {
      throw createArgumentError(line, String.join(" ", unsupported));
    }
    return (FeatureProvider) candidates.get(0);
  }

  private static List<String> findUnsupportedArguments(FeatureLine line, MosesFeature feature) {
    return line.arguments().entrySet().stream()
        .filter(argument -> !COMMON_ARGUMENTS.contains(argument.getKey()))
        .filter(argument -> !feature.supportsArgument(argument.getKey(), argument.getValue()))
        .map(argument -> argument.getKey() + "=" + argument.getValue())
        .toList();
  }

  private Spec createSearchSpec(List<FeatureLine> lines) {
    String algorithm = ini.getValue("search-algorithm").orElse("0");
    if (!algorithm.equals("0") && !algorithm.equals("1")) {
      throw new TolkException(
          iniFile + ": search algorithm " + algorithm + " is not for phrase-based models");
    }
    Map<String, String> settings = new LinkedHashMap<>();
    settings.put("distortion-limit", ini.getValue("distortion-limit").orElse("-1"));
    List<String> limits =
        lines.stream()
            .filter(this::isTable)
            .map(line -> line.arguments().getOrDefault("table-limit", MOSES_TABLE_LIMIT))
            .distinct()
            .toList();
    if (limits.size() > 1) {
      throw new TolkException(
          iniFile
              + ": the phrase tables have the table limits "
              + String.join(", ", limits)
              + ", but Tolk has one for all; give each the same table-limit");
    }
    settings.put("table-limit", limits.get(0));
    if (algorithm.equals("0")) {
      settings.put("beam", ini.getValue("stack").orElse(MOSES_STACK_SIZE));
      settings.put("threshold", ini.getValue("beam-threshold").orElse(MOSES_BEAM_THRESHOLD));
    } else {
      settings.put("pop-limit", ini.getValue("cube-pruning-pop-limit").orElse(MOSES_POP_LIMIT));
      // Moses2 applies their defaults per coverage and last position, not to the whole stack.
      ini.getValue("stack").ifPresent(size -> settings.put("stack-size", size));
      ini.getValue("beam-threshold").ifPresent(value -> settings.put("stack-threshold", value));
    }
    try {
      return context
          .registry()
          .get(Search.class, new Spec(algorithm.equals("0") ? "beam" : "cube", settings))
          .spec();
    } catch (UsageException e) {
      throw new TolkException(iniFile + ": " + e.getMessage(), e);
    }
  }

  private static String getDirectoryName(FeatureLine line, List<FeatureLine> lines) {
    return "feature-" + (lines.indexOf(line) + 1);
  }

  private void convertFeatures(List<FeatureLine> lines, Path out) throws IOException {
    for (FeatureLine line : lines) {
      FeatureProvider provider = findProvider(line);
      try {
        if (provider.needs() != FeatureProvider.Needs.NOTHING) {
          ((MosesFeature) provider)
              .importFrom(
                  createImport(line),
                  Files.createDirectory(out.resolve(getDirectoryName(line, lines))),
                  context);
        }
      } catch (LineFormatException e) {
        throw e.withLocation(iniFile, line.line().number());
      }
    }
    MappedVocabulary.write(
        new HeapVocabulary(List.copyOf(sourceIds.keySet())),
        out.resolve(Manifest.SOURCE_VOCABULARY));
    MappedVocabulary.write(
        new HeapVocabulary(List.copyOf(targetIds.keySet())),
        out.resolve(Manifest.TARGET_VOCABULARY));
  }

  private MosesFeature.Import createImport(FeatureLine line) {
    int maxPhraseLength = ini.getMaxPhraseLength();
    return new MosesFeature.Import() {
      @Override
      public String getType() {
        return line.type();
      }

      @Override
      public int getMaxPhraseLength() {
        return maxPhraseLength;
      }

      @Override
      public Optional<String> getArgument(String key) {
        return Optional.ofNullable(line.arguments().get(key));
      }

      @Override
      public Path getFile() {
        return ini.resolvePath(line);
      }

      @Override
      public int getSourceId(String word) {
        return sourceIds.computeIfAbsent(word, key -> sourceIds.size());
      }

      @Override
      public int getTargetId(String word) {
        return targetIds.computeIfAbsent(word, key -> targetIds.size());
      }
    };
  }
}
