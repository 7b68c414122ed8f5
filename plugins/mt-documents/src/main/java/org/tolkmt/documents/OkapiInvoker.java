package org.tolkmt.documents;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import org.tolkmt.api.TolkException;
import org.tolkmt.core.io.Compression;
import org.tolkmt.core.io.LineReader;

/// Runs code that calls Okapi: checks the input limits, and converts Okapi's exceptions to
/// [TolkException].
final class OkapiInvoker {
  /// The maximum uncompressed size of a document to translate. All its paragraphs are held in
  /// memory.
  static final long MAX_BYTES = 100_000_000;

  private OkapiInvoker() {}

  @FunctionalInterface
  interface Action {
    void run() throws IOException;
  }

  static void checkSize(Path file, long byteCount) {
    if (byteCount > MAX_BYTES) {
      throw new TolkException(file + ": larger than the limit of 100 MB for a document; split it");
    }
  }

  /// Runs `action` with the plugin's class loader as the context class loader, through which Okapi
  /// loads its encoders and parsers.
  static void run(Path file, String formatName, Action action) throws IOException {
    if (Compression.of(file) != Compression.NONE) {
      throw new TolkException(file + ": a " + formatName + " file must be decompressed first");
    }
    if (Files.size(file) == 0) {
      throw new TolkException(file + ": empty");
    }
    ClassLoader previousLoader = Thread.currentThread().getContextClassLoader();
    Thread.currentThread().setContextClassLoader(OkapiInvoker.class.getClassLoader());
    try {
      action.run();
    } catch (TolkException | CancellationException e) {
      throw e;
    } catch (RuntimeException e) {
      String reason =
          String.valueOf(
              e.getCause() != null && e.getCause().getMessage() != null
                  ? e.getCause().getMessage()
                  : e.getMessage());
      throw new TolkException(
          file
              + ": cannot be read as "
              + formatName
              + ": "
              + String.join(" ", reason.lines().toList()),
          e);
    } catch (StackOverflowError e) {
      throw new TolkException(file + ": its markup is nested too deeply", e);
    } finally {
      Thread.currentThread().setContextClassLoader(previousLoader);
    }
  }

  /// Throws if `file` is invalid in `encoding`. Okapi would silently substitute U+FFFD for each
  /// invalid byte.
  static void requireEncoding(Path file, Charset encoding) throws IOException {
    try (BufferedReader reader = Files.newBufferedReader(file, encoding)) {
      reader.transferTo(Writer.nullWriter());
    } catch (CharacterCodingException e) {
      // LineReader throws an exception that includes the line number.
      LineReader.readAll(file, encoding);
      throw TolkException.fromIoException(file, e);
    }
  }
}
