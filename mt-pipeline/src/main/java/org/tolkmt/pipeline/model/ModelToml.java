package org.tolkmt.pipeline.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.tolkmt.api.TolkException;
import org.tolkmt.core.io.AtomicFile;
import org.tolkmt.pipeline.config.TomlTable;
import org.tolkmt.pipeline.model.Manifest.Side;
import org.tolkmt.pipeline.model.Manifest.StoredComponent;
import org.tolkmt.pipeline.model.Manifest.WeightedFeature;
import tools.jackson.core.io.JsonStringEncoder;

/// Reads and writes a [Manifest] as the user-editable file `model.toml`.
public final class ModelToml {
  public static final String FILE = "model.toml";

  private static final int FORMAT = 1;

  private ModelToml() {}

  public static Manifest read(Path directory) {
    Path file = directory.resolve(FILE);
    if (!Files.exists(file)) {
      throw new TolkException(
          directory + ": not a model directory: it has no " + FILE + "; make one with tolk train");
    }
    TomlTable root = TomlTable.read(file);
    int format = root.getInt("format");
    if (format != FORMAT) {
      throw new TolkException(
          file
              + ": format "
              + format
              + ", but this Tolk reads format "
              + FORMAT
              + "; upgrade Tolk");
    }
    List<WeightedFeature> features = new ArrayList<>();
    for (TomlTable feature : root.getTables("feature")) {
      features.add(
          new WeightedFeature(
              feature.getString("name"),
              readComponent(feature),
              feature.getFloats("weights"),
              feature.getFloatMap("sparse")));
      feature.requireNoOtherKeys();
    }
    Manifest manifest =
        new Manifest(
            readSide(root, "source"),
            readSide(root, "target"),
            root.getSpec("tokenizer"),
            root.getDirectoryName("vocabularies"),
            root.getTable("aligner").map(ModelToml::readComponentTable),
            root.getSpec("search"),
            features,
            root.getTable("rescorer").map(ModelToml::readComponentTable),
            root.getDirectoryName("tuning"),
            root.getStrings("plugins"));
    Optional<String> checksum =
        root.has("checksum") ? Optional.of(root.getString("checksum")) : Optional.empty();
    root.requireNoOtherKeys();
    checksum.ifPresent(stored -> ManifestChecksum.verify(manifest, stored, file));
    return manifest;
  }

  private static Side readSide(TomlTable root, String side) {
    return new Side(
        root.getString(side),
        root.getTables(side + "-step").stream().map(ModelToml::readComponentTable).toList());
  }

  /// Reads a component from `table`, and rejects any other key.
  private static StoredComponent readComponentTable(TomlTable table) {
    StoredComponent component = readComponent(table);
    table.requireNoOtherKeys();
    return component;
  }

  private static StoredComponent readComponent(TomlTable table) {
    return new StoredComponent(table.getSpec("type"), table.getDirectoryName("folder"));
  }

  /// Replaces `model.toml` in `directory` atomically.
  public static void write(Manifest manifest, Path directory) {
    AtomicFile.write(directory.resolve(FILE), out -> out.write(format(manifest).getBytes(UTF_8)));
  }

  /// Formats `manifest` without Jackson, which would write each array of tables on a single line.
  public static String format(Manifest manifest) {
    StringBuilder toml =
        new StringBuilder(
            "# A Tolk model. Delete the checksum when you edit the search, the weights or the features.\n");
    toml.append("format = ").append(FORMAT).append('\n');
    appendEntry(toml, "checksum", ManifestChecksum.of(manifest));
    appendEntry(toml, "source", manifest.source().language());
    appendEntry(toml, "target", manifest.target().language());
    appendEntry(toml, "tokenizer", manifest.tokenizer());
    appendEntry(toml, "search", manifest.search());
    appendEntry(toml, "vocabularies", manifest.vocabularies());
    appendEntry(toml, "tuning", manifest.tuning());
    if (!manifest.plugins().isEmpty()) {
      toml.append("plugins = ")
          .append(manifest.plugins().stream().map(ModelToml::quote).toList())
          .append('\n');
    }
    manifest.aligner().ifPresent(aligner -> appendComponent(toml.append("\n[aligner]\n"), aligner));
    manifest
        .rescorer()
        .ifPresent(rescorer -> appendComponent(toml.append("\n[rescorer]\n"), rescorer));
    manifest
        .source()
        .steps()
        .forEach(step -> appendComponent(toml.append("\n[[source-step]]\n"), step));
    manifest
        .target()
        .steps()
        .forEach(step -> appendComponent(toml.append("\n[[target-step]]\n"), step));
    for (WeightedFeature feature : manifest.features()) {
      appendEntry(toml.append("\n[[feature]]\n"), "name", feature.name());
      appendComponent(toml, feature.component());
      toml.append("weights = ").append(feature.weights()).append('\n');
      feature
          .sparseWeights()
          .forEach((name, weight) ->
              toml.append("sparse.").append(quote(name)).append(" = ").append(weight).append('\n'));
    }
    return toml.toString();
  }

  private static void appendComponent(StringBuilder toml, StoredComponent component) {
    appendEntry(toml, "type", component.spec());
    appendEntry(toml, "folder", component.directory());
  }

  private static void appendEntry(StringBuilder toml, String key, Object value) {
    if (!value.toString().isEmpty()) {
      toml.append(key).append(" = ").append(quote(value.toString())).append('\n');
    }
  }

  /** TOML's escapes are JSON's, except that DEL needs one too. */
  private static String quote(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    JsonStringEncoder.getInstance().quoteAsString(text, quoted);
    return quoted.append('"').toString().replace("\177", "\\u007F");
  }
}
