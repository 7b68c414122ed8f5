package org.tolkmt.pipeline.moses;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.moses.MosesFeature;
import org.tolkmt.core.corpus.WhiteSpace;
import org.tolkmt.core.io.Decimals;
import org.tolkmt.core.io.LineFormatException;
import org.tolkmt.core.io.LineReader;

/// Parses the sections of a `moses.ini` that apply to a phrase-based model.
final class MosesIni {
  static final int DEFAULT_MAX_PHRASE_LENGTH = 20;

  /// Sections with runtime options, which do not affect the model.
  private static final Set<String> IGNORED_SECTIONS =
      Set.of(
          "threads",
          "verbose",
          "v",
          "n-best-list",
          "n-best-factor",
          "input-file",
          "report-segmentation",
          "print-alignment-info",
          "print-alignment-info-in-n-best",
          "alignment-output-file",
          "output-hypo-score",
          "minphr-memory",
          "minlexr-memory",
          "no-cache");

  private static final Set<String> SUPPORTED_SECTIONS =
      Set.of(
          "feature",
          "weight",
          "mapping",
          "distortion-limit",
          "search-algorithm",
          "cube-pruning-pop-limit",
          "stack",
          "beam-threshold",
          "max-phrase-length",
          // Tolk's cube pruning is always lazy and deterministic.
          "cube-pruning-lazy-scoring",
          "cube-pruning-deterministic-search");

  /** Sections of which Tolk implements only Moses' default value. */
  private static final Map<String, String> DEFAULT_ONLY =
      Map.of(
          "input-factors", "0",
          "output-factors", "0",
          "inputtype", "0",
          "xml-input", "pass-through",
          "stack-diversity", "0",
          "cube-pruning-diversity", "0",
          "early-discarding-threshold", "0",
          "translation-option-threshold", "0");

  /** Boolean sections of which Tolk implements only Moses' default, false. */
  private static final Set<String> FALSE_ONLY =
      Set.of(
          "drop-unknown",
          "mark-unknown",
          "monotone-at-punctuation",
          "early-distortion-cost",
          "minimum-bayes-risk",
          "lminimum-bayes-risk",
          "consensus-decoding",
          "disable-discarding");

  private final Path file;
  private final Map<String, List<Line>> sections = new HashMap<>();

  /// A line's 1-based number and its whitespace-separated fields.
  record Line(int number, List<String> words) {}

  /** A line of the feature section. */
  record FeatureLine(Line line, String type, String name, Map<String, String> arguments) {}

  MosesIni(Path file) {
    this.file = file;
    List<Line> section = new ArrayList<>();
    String name = "";
    int lineNumber = 0;
    for (String raw : LineReader.readAll(file, UTF_8)) {
      int comment = raw.indexOf('#');
      String text = (comment < 0 ? raw : raw.substring(0, comment)).strip();
      Line line = new Line(++lineNumber, WhiteSpace.split(text));
      if (text.startsWith("[") && text.endsWith("]")) {
        name = text.substring(1, text.length() - 1);
        requireKnownSection(name, line);
        section = sections.computeIfAbsent(name, key -> new ArrayList<>());
      } else if (!text.isEmpty()) {
        if (name.isEmpty()) {
          throw createError(line, "expected a [section]; is this a moses.ini?");
        }
        requireSupportedValue(name, text, line);
        section.add(line);
      }
    }
    requireAlternativeTables();
  }

  private void requireKnownSection(String section, Line line) {
    if (section.equals("ttable-file")) {
      throw createError(
          line,
          "this is the format from before 2013; convert it with Moses' convert-moses-ini-to-v2.perl");
    }
    if (!SUPPORTED_SECTIONS.contains(section)
        && !IGNORED_SECTIONS.contains(section)
        && !DEFAULT_ONLY.containsKey(section)
        && !FALSE_ONLY.contains(section)) {
      throw createError(
          line, "Tolk does not support [" + section + "]; remove the section to import the rest");
    }
  }

  private void requireSupportedValue(String section, String value, Line line) {
    boolean supported =
        FALSE_ONLY.contains(section)
            ? MosesFeature.isFalse(value)
            : value.equals(DEFAULT_ONLY.getOrDefault(section, value));
    if (!supported) {
      throw createError(
          line,
          "Tolk does not support [%s] %s; the only supported value is %s"
              .formatted(
                  section,
                  LineFormatException.quote(value),
                  DEFAULT_ONLY.getOrDefault(section, "0")));
    }
  }

  /// Requires each decoding path to be one translation step, so that the tables are alternatives.
  private void requireAlternativeTables() {
    Set<String> paths = new HashSet<>();
    Set<String> unmappedTables = new HashSet<>();
    for (int index = 0; index < getSection("mapping").size(); index++) {
      unmappedTables.add(Integer.toString(index));
    }
    for (Line line : getSection("mapping")) {
      List<String> words = line.words;
      if (words.size() < 2
          || !words.get(words.size() - 2).equals("T")
          || !unmappedTables.remove(words.get(words.size() - 1))
          || !paths.add(words.size() == 2 ? "0" : words.get(0))) {
        throw createError(
            line, "Tolk takes one phrase table for each decoding path, and no generation steps");
      }
    }
  }

  List<FeatureLine> parseFeatures() {
    List<FeatureLine> features = new ArrayList<>();
    Map<String, Integer> unnamed = new HashMap<>();
    Set<String> names = new HashSet<>();
    for (Line line : getSection("feature")) {
      String type = line.words.get(0);
      Map<String, String> arguments = new LinkedHashMap<>();
      for (String word : line.words.subList(1, line.words.size())) {
        int equals = word.indexOf('=');
        if (equals <= 0) {
          throw createError(
              line, LineFormatException.quote(word) + " is not of the form key=value");
        }
        if (arguments.put(word.substring(0, equals), word.substring(equals + 1)) != null) {
          throw createError(
              line, "duplicate argument " + LineFormatException.quote(word.substring(0, equals)));
        }
        if (word.substring(0, equals).endsWith("factor") && !word.endsWith("=0")) {
          throw createError(line, "Tolk has no factors, so it does not support " + word);
        }
      }
      String name =
          arguments.containsKey("name")
              ? arguments.get("name")
              : type + (unnamed.merge(type, 1, Integer::sum) - 1);
      if (!names.add(name)) {
        throw createError(line, "two features are named " + name);
      }
      features.add(new FeatureLine(line, type, name, arguments));
    }
    if (features.isEmpty()) {
      throw new TolkException(file + ": there is no [feature] section; is this a moses.ini?");
    }
    return features;
  }

  /// Returns the weights by feature name.
  Map<String, List<Float>> parseWeights() {
    Map<String, List<Float>> weights = new LinkedHashMap<>();
    for (Line line : getSection("weight")) {
      String name = line.words.get(0);
      if (!name.endsWith("=")) {
        throw createError(line, "not of the form 'Name= weights'");
      }
      try {
        weights.put(
            name.substring(0, name.length() - 1),
            line.words.stream().skip(1).map(word -> (float) Decimals.parse(word)).toList());
      } catch (LineFormatException e) {
        throw e.withLocation(file, line.number);
      }
    }
    return weights;
  }

  /// Returns the value of a single-valued `section`, or empty if it is absent.
  Optional<String> getValue(String section) {
    List<String> values =
        getSection(section).stream().flatMap(line -> line.words.stream()).toList();
    if (values.size() > 1) {
      throw createError(
          getSection(section).get(0),
          "[" + section + "] takes one value, but has " + values.size());
    }
    return values.stream().findFirst();
  }

  /// Returns the token count of the longest source phrase that Moses looks up.
  int getMaxPhraseLength() {
    Optional<String> length = getValue("max-phrase-length");
    if (length.isPresent() && !length.get().matches("[1-9]\\d{0,8}")) {
      throw createError(
          getSection("max-phrase-length").get(0),
          "[max-phrase-length] must be a positive integer, not "
              + LineFormatException.quote(length.get()));
    }
    return length.map(Integer::parseInt).orElse(DEFAULT_MAX_PHRASE_LENGTH);
  }

  List<Line> getSection(String name) {
    return sections.getOrDefault(name, List.of());
  }

  /// Resolves the `path` argument of `feature`. Models move between machines, so the path's
  /// suffixes are also tried, longest first, in the ini file's directory and then in its parent.
  Path resolvePath(FeatureLine feature) {
    String declaredPath = feature.arguments.get("path");
    if (declaredPath == null || declaredPath.isEmpty()) {
      throw createError(feature.line, feature.type + " needs a path");
    }
    Path path;
    try {
      path = Path.of(declaredPath.replace('\\', '/'));
    } catch (InvalidPathException e) {
      throw createError(feature.line, "not a path: " + e.getReason());
    }
    Path iniDirectory = requireNonNull(file.toAbsolutePath().getParent());
    List<Path> candidates = new ArrayList<>(List.of(iniDirectory.resolve(path), path));
    for (Path directory : List.of(iniDirectory, iniDirectory.resolve(".."))) {
      for (int start = 0; start < path.getNameCount(); start++) {
        candidates.add(directory.resolve(path.subpath(start, path.getNameCount())));
      }
    }
    return candidates.stream()
        .flatMap(candidate -> Stream.of(candidate, Path.of(candidate + ".gz")))
        .filter(Files::isRegularFile)
        .findFirst()
        .orElseThrow(() ->
            createError(
                feature.line,
                "cannot find the text file "
                    + declaredPath
                    + "; put "
                    + path.getFileName()
                    + " beside "
                    + file.getFileName()));
  }

  TolkException createError(Line line, String message) {
    return new LineFormatException(message).withLocation(file, line.number);
  }
}
