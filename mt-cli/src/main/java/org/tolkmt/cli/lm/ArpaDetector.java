package org.tolkmt.cli.lm;

import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.TolkException;
import org.tolkmt.cli.base.BaseCommand;
import org.tolkmt.core.io.LineReader;

/// Detects an ARPA file that was given as a command's text.
final class ArpaDetector {
  /// Only a few comment lines precede the header.
  private static final int MAX_HEADER_LINE = 10;

  private ArpaDetector() {}

  /// Throws if `file` starts with an ARPA header. Skips streams, which can be read only once.
  static void rejectArpa(@Nullable Path file, Charset encoding) {
    if (file == null || BaseCommand.isStandardStream(file) || !Files.isRegularFile(file)) {
      return;
    }
    try (LineReader lines = LineReader.open(file, encoding)) {
      String previous = "";
      while (lines.getLineNumber() < MAX_HEADER_LINE && lines.hasNext()) {
        String line = lines.next().strip();
        if (previous.equals("\\data\\") && Pattern.matches("ngram\\s+1\\s*=\\s*\\d+", line)) {
          throw new TolkException(file + ": an ARPA language model, where text is expected");
        }
        previous = line;
      }
    }
  }
}
