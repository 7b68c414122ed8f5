package org.tolkmt.testkit;

import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.text.DocumentFormat;
import org.tolkmt.api.text.FileType;

/// The contract of a [DocumentFormat].
public abstract class DocumentFormatContract extends Contract<DocumentFormat> {
  protected DocumentFormatContract(String... specs) {
    super(DocumentFormat.class, specs);
  }

  @ComponentTest
  void namesAMalformedFileInTheError(DocumentFormat format, @TempDir Path directory)
      throws IOException {
    FileType.Request request = CorpusFormatContract.createMalformedFile(format, directory);
    CorpusFormatContract.assertNamesFile(
        request,
        assertThrows(
            TolkException.class,
            () -> format.translate(request, directory.resolve("out"), paragraphs -> paragraphs)));
  }
}
