package org.tolkmt.api.text;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;

/// A corpus or document format that is recognized by its file extension.
public interface FileType {
  /// Returns the file extensions, in lowercase and with the leading dot.
  List<String> getExtensions();

  /// Returns the first of `formats` that has the extension of the file `name`, or empty if there is
  /// none. A name with no extension, `.txt` or a two-letter language code is plain text: then
  /// `formats` is not called, which saves loading the plugins' formats.
  static <T extends FileType> Optional<T> findByExtension(String name, Supplier<List<T>> formats) {
    String lowercaseName = name.toLowerCase(Locale.ROOT);
    String extension = lowercaseName.substring(lowercaseName.lastIndexOf('.') + 1);
    if (!lowercaseName.contains(".")
        || extension.equals("txt")
        || List.of(Locale.getISOLanguages()).contains(extension)) {
      return Optional.empty();
    }
    return formats.get().stream()
        .filter(format -> format.getExtensions().stream().anyMatch(lowercaseName::endsWith))
        .findFirst();
  }

  /// An input file, and how to read it.
  ///
  /// @param file the file to read
  /// @param source the source language tag, or empty to accept the file's source language
  /// @param target the target language tag, or empty to accept the file's target language
  /// @param encoding the encoding of a file that does not declare one
  record Request(Path file, String source, String target, Charset encoding) {}
}
