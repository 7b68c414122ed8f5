package org.tolkmt.cli.model;

import java.io.Serializable;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.Registry;
import org.tolkmt.api.Setting;
import org.tolkmt.api.Spec;
import org.tolkmt.api.UsageException;
import org.tolkmt.api.decode.Rescorer;
import org.tolkmt.pipeline.Glossary;
import org.tolkmt.pipeline.TranslationSystem;
import picocli.CommandLine.Option;

/// The options that configure a loaded system's decoding.
@SuppressWarnings("serial")
final class SearchOptions implements Serializable {
  @Option(
      names = "--no-split",
      description = "Disable sentence splitting: each line is one sentence.")
  private boolean noSplit;

  @Option(
      names = "--search",
      paramLabel = "NAME",
      description = "The search algorithm (default: the model's).")
  private @Nullable String search;

  @Option(
      names = "--rescorer",
      paramLabel = "NAME",
      description = "The n-best rescorer, such as mbr.")
  private @Nullable String rescorer;

  @Option(
      names = "--glossary",
      paramLabel = "FILE",
      description = "Terms and their translations, in CSV or TSV. A term without one is copied.")
  @Nullable Path glossary;

  private final Map<String, String> searchSettings = new LinkedHashMap<>();

  @Option(
      names = "--pop-limit",
      paramLabel = "N",
      description = "Cube pruning pop limit: hypotheses per stack; lower is faster.")
  void setPopLimit(String value) {
    searchSettings.put("pop-limit", value);
  }

  @Option(
      names = "--beam",
      paramLabel = "N",
      description = "Maximum stack size, with --search beam.")
  void setBeam(String value) {
    searchSettings.put("beam", value);
  }

  @Option(
      names = "--distortion-limit",
      paramLabel = "N",
      description = "Maximum distortion distance; 0 is monotone, -1 unlimited.")
  void setDistortionLimit(String value) {
    searchSettings.put("distortion-limit", value);
  }

  /// The rescorer's path settings, kept as `Path`s so that a cluster can distribute the files.
  private final Map<String, Path> rescorerFiles = new HashMap<>();

  void findRescorerFiles(Registry registry) {
    if (rescorer != null && !Spec.parse(rescorer).settings().isEmpty()) {
      for (Setting<?> setting : registry.get(Rescorer.class, rescorer).settings()) {
        setting.toPath().ifPresent(path -> rescorerFiles.put(setting.key(), path));
      }
    }
  }

  TranslationSystem configure(TranslationSystem system, Charset encoding) {
    Spec spec = search == null ? system.search() : system.search(search);
    if (search == null && searchSettings.containsKey("pop-limit") && spec.name().equals("beam")) {
      spec = system.search("cube");
    }
    if (searchSettings.containsKey("beam") && spec.name().equals("cube")) {
      throw new UsageException("--beam requires --search beam; for cube pruning, give --pop-limit");
    }
    for (Map.Entry<String, String> setting : searchSettings.entrySet()) {
      spec = spec.with(setting.getKey(), setting.getValue());
    }
    TranslationSystem configured = system.withSearch(spec);
    if (rescorer != null) {
      Spec chosen = Spec.parse(rescorer);
      for (Map.Entry<String, Path> file : rescorerFiles.entrySet()) {
        chosen = chosen.with(file.getKey(), file.getValue());
      }
      configured = configured.withRescorer(chosen.toString());
    }
    configured =
        glossary == null
            ? configured
            : configured.withGlossary(Glossary.read(system.createFileRequest(glossary, encoding)));
    return noSplit ? configured.withoutSentenceSplitting() : configured;
  }
}
