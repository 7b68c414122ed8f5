package org.tolkmt.pipeline.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.TreeMap;
import java.util.zip.CRC32C;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.tolkmt.api.TolkException;

/// Detects corruption of `model.toml`. It covers the parsed values, so comments and line endings
/// may change. The first half covers the components, and the second the user-editable settings.
final class ManifestChecksum {
  private static final Logger LOG = LoggerFactory.getLogger(ManifestChecksum.class);

  private ManifestChecksum() {}

  static String of(Manifest manifest) {
    return hashComponents(manifest) + hashSettings(manifest);
  }

  /// Throws if the components differ from `checksum`. Only warns if the settings do, because that
  /// may be intentional.
  static void verify(Manifest manifest, String checksum, Path file) {
    if (!checksum.startsWith(hashComponents(manifest))) {
      throw new TolkException(
          file
              + ": the file is corrupt or truncated; restore it or train again. If you changed its components on purpose, delete its checksum line");
    }
    if (!checksum.equals(of(manifest))) {
      LOG.warn(
          "{}: its languages, search or weights are not those that were stored. If you edited them, delete its checksum line; if not, it is corrupt",
          file);
    }
  }

  private static String hashComponents(Manifest manifest) {
    List<Object> values =
        new ArrayList<>(List.of(manifest.tokenizer(), manifest.vocabularies(), manifest.tuning()));
    for (Manifest.Side side : List.of(manifest.source(), manifest.target())) {

      side.steps().forEach(step -> values.addAll(List.of(step.spec(), step.directory())));
    }
    manifest
        .streamAlignerAndRescorer()
        .forEach(component -> values.addAll(List.of(component.spec(), component.directory())));
    manifest
        .features()
        .forEach(each ->
            values.addAll(
                List.of(each.name(), each.component().spec(), each.component().directory())));
    return computeCrc(values);
  }

  /// Hashes floats by their bits, because their decimal form differs between Java versions.
  private static String hashSettings(Manifest manifest) {
    List<Object> values =
        new ArrayList<>(
            List.of(manifest.source().language(), manifest.target().language(), manifest.search()));
    for (Manifest.WeightedFeature feature : manifest.features()) {
      feature.weights().forEach(weight -> values.add(toBits(weight)));
      new TreeMap<>(feature.sparseWeights())
          .forEach((name, weight) -> values.addAll(List.of(name, toBits(weight))));
    }
    return computeCrc(values);
  }

  /** TOML readers may drop the sign of a zero. */
  private static int toBits(float weight) {
    return Float.floatToIntBits(weight + 0f);
  }

  private static String computeCrc(List<Object> values) {
    CRC32C crc = new CRC32C();
    values.forEach(value -> crc.update((value + "\n").getBytes(UTF_8)));
    return HexFormat.of().toHexDigits((int) crc.getValue());
  }
}
