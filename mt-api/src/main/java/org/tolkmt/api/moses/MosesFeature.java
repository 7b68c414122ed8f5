package org.tolkmt.api.moses;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.tolkmt.api.Context;
import org.tolkmt.api.decode.Feature;
import org.tolkmt.api.decode.FeatureProvider;
import org.tolkmt.api.decode.LogLinearModel;

/// A [FeatureProvider] whose feature Moses also implements, so that it can be imported and
/// exported.
public interface MosesFeature {
  /// Returns the feature's type names in `moses.ini`. Export writes the first.
  List<String> getMosesTypes();

  /// Returns whether a feature line with the argument `key=value` can be imported with the same
  /// scores as in Moses. The importer itself checks the arguments common to all features, such as
  /// `name`.
  default boolean supportsArgument(String key, String value) {
    return false;
  }

  /// Returns whether Moses parses `value` as the boolean false.
  static boolean isFalse(String value) {
    return value.matches("(?i)0|false|no|n");
  }

  /// Converts the files of the feature line `moses`, and writes what training would write into the
  /// empty `directory`.
  ///
  /// @throws IOException if reading or writing fails
  default void importFrom(Import moses, Path directory, Context context) throws IOException {}

  /// Writes the feature of `moses` in Moses' formats, and returns the arguments of its line in
  /// `moses.ini`.
  ///
  /// @throws IOException if writing fails
  default Map<String, String> exportTo(Export moses, Context context) throws IOException {
    return Map.of();
  }

  /// A feature's line in `moses.ini`, and the vocabularies of the model being imported.
  interface Import {
    /// Returns the first word of the line, one of [MosesFeature#getMosesTypes].
    String getType();

    /// Returns the value of the argument `key`, or empty if the line has none.
    Optional<String> getArgument(String key);

    /// Returns the maximum token count of the source phrases that Moses looks up.
    int getMaxPhraseLength();

    /// Returns the local file that the `path` argument resolves to.
    Path getFile();

    /// Returns the id of the source `word`, and assigns the next id if it is new. Not thread-safe.
    int getSourceId(String word);

    /// Returns the id of the target `word`, and assigns the next id if it is new. Not thread-safe.
    int getTargetId(String word);
  }

  /// The feature to export, and its output paths.
  interface Export {
    /// Returns the model that contains the feature.
    LogLinearModel model();

    /// Returns the loaded feature.
    Feature feature();

    /// Returns the path in the output directory whose name is the feature's name plus `suffix`.
    Path resolveFile(String suffix);
  }
}
