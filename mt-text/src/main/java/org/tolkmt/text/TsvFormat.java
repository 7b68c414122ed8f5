package org.tolkmt.text;

import com.google.auto.service.AutoService;
import java.util.List;
import java.util.function.BiConsumer;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.text.CorpusFormat;
import org.tolkmt.core.io.ColumnPairReader;

/// Reads sentence pairs from two columns of a tab-separated file.
@AutoService(CorpusFormat.class)
public final class TsvFormat extends AbstractComponent implements CorpusFormat {
  public TsvFormat() {
    super("tsv", "two columns, separated by tabs");
  }

  @Override
  public List<String> getExtensions() {
    return List.of(".tsv", ".tab");
  }

  @Override
  public void read(Request request, BiConsumer<String, String> pairs) {
    ColumnPairReader.of(request, true).forEach(true, pairs);
  }
}
