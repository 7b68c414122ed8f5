package org.tolkmt.documents;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.text.FileType;

/// A file format with its name and file extensions. It references no Okapi class, so listing the
/// formats does not load Okapi.
abstract class Format extends AbstractComponent implements FileType {
  private final List<String> suffixes;

  Format(String name, String description, String... suffixes) {
    super(name, description);
    this.suffixes = List.of(suffixes);
  }

  @Override
  public final List<String> getExtensions() {
    return suffixes;
  }

  final void invoke(Request request, OkapiInvoker.Action action) throws IOException {
    OkapiInvoker.run(request.file(), name().toUpperCase(Locale.ROOT), action);
  }

  final void invokeWithSizeLimit(Request request, OkapiInvoker.Action action) throws IOException {
    OkapiInvoker.checkSize(request.file(), Files.size(request.file()));
    invoke(request, action);
  }
}
