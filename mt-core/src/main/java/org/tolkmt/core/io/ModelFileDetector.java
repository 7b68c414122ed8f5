package org.tolkmt.core.io;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import org.tolkmt.core.store.FileFormat;

/// Detects binary models by their magic numbers, for the error message when text is expected.
final class ModelFileDetector {
  private static final String KENLM_MAGIC = "mmap lm http://kheafield.com/code";

  private ModelFileDetector() {}

  /// Returns a description of the binary model whose first bytes are `start`, or empty if it is not
  /// one.
  static Optional<String> describeBinaryModel(ByteBuffer start) {
    if (StandardCharsets.ISO_8859_1
        .decode(start.slice(0, Math.min(start.limit(), KENLM_MAGIC.length())))
        .toString()
        .equals(KENLM_MAGIC)) {
      return Optional.of("a binary KenLM model; Tolk reads KenLM models only in ARPA format");
    }
    return FileFormat.detectKind(start)
        .map(kind ->
            "a Tolk "
                + kind
                + " file, where text is expected; a binary model opens only as a plain, uncompressed file");
  }
}
