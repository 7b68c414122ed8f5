package org.tolkmt.text;

import com.google.auto.service.AutoService;
import java.util.List;
import java.util.function.BiConsumer;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.text.CorpusFormat;
import org.tolkmt.core.io.ColumnPairReader;

/// Reads sentence pairs from two columns of a CSV file.
@AutoService(CorpusFormat.class)
public final class CsvFormat extends AbstractComponent implements CorpusFormat {
  public CsvFormat() {
    super("csv", "two columns, separated by commas or semicolons");
  }

  @Override
  public List<String> getExtensions() {
    return List.of(".csv");
  }

  @Override
  public void read(Request request, BiConsumer<String, String> pairs) {
    ColumnPairReader.of(request, false).forEach(true, pairs);
  }
}
