package org.tolkmt.api.text;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.tolkmt.api.Component;
import org.tolkmt.api.TolkException;

/// A document format whose text can be translated while all other content is preserved.
public interface DocumentFormat extends Component, FileType {
  /// Translates the document of `request`. Existing translations in it are kept.
  ///
  /// @param request the input file and its languages
  /// @param output the file to create, which does not exist yet
  /// @param translator translates a batch of paragraphs, and preserves the markup of each
  /// @throws TolkException naming the file, if it is malformed, too large or in other languages
  /// @throws IOException if reading or writing fails
  void translate(Request request, Path output, UnaryOperator<List<List<Piece>>> translator)
      throws IOException;
}
