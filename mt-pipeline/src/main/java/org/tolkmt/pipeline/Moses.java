package org.tolkmt.pipeline;

import java.nio.file.Path;
import org.tolkmt.api.Context;
import org.tolkmt.api.UsageException;
import org.tolkmt.core.store.ResourceArena;
import org.tolkmt.pipeline.moses.MosesExporter;
import org.tolkmt.pipeline.moses.MosesImporter;

/// Converts phrase-based models between Moses and Tolk.
public final class Moses {
  /** ISO 639's code for an undetermined language: a {@code moses.ini} names none. */
  static final String UNDETERMINED_LANGUAGE = "und";

  private Moses() {}

  /// Creates `modelDirectory` from a `moses.ini` whose tables and language models are text files.
  /// The model's input must be tokenized as for Moses, but not escaped. The languages are codes
  /// such as `de` and `en`.
  public static void importModel(
      Path ini,
      Path modelDirectory,
      String sourceLanguage,
      String targetLanguage,
      Context context) {
    if (sourceLanguage.isBlank() || targetLanguage.isBlank()) {
      throw new UsageException("both languages need a name, such as de and en");
    }
    new MosesImporter(ini, context).importTo(modelDirectory, sourceLanguage, targetLanguage);
  }

  /** Imports a model with undetermined languages, which cannot select corpus files by language. */
  public static void importModel(Path ini, Path modelDirectory, Context context) {
    importModel(ini, modelDirectory, UNDETERMINED_LANGUAGE, UNDETERMINED_LANGUAGE, context);
  }

  /// Writes a `moses.ini` and text files into `outputDirectory`, which must be new or empty.
  public static void exportModel(Path modelDirectory, Path outputDirectory, Context context) {
    try (ResourceArena arena = new ResourceArena()) {
      new MosesExporter(modelDirectory, context, arena).exportTo(outputDirectory);
    }
  }
}
