package org.tolkmt.api.text;

import java.io.IOException;
import java.util.function.BiConsumer;
import org.tolkmt.api.Component;
import org.tolkmt.api.TolkException;

/// A file format that holds both sides of a parallel corpus, such as TMX.
public interface CorpusFormat extends Component, FileType {
  /// Reads the file of `request`, and passes each source sentence and its translation to `pairs`,
  /// in file order and without markup. A missing side is the empty string.
  ///
  /// @throws TolkException naming the file, if it is malformed, ambiguous or in other languages
  /// @throws IOException if reading fails
  void read(Request request, BiConsumer<String, String> pairs) throws IOException;
}
