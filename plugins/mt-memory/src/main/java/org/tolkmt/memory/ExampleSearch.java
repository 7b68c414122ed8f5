package org.tolkmt.memory;

import com.google.auto.service.AutoService;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.Setting;
import org.tolkmt.api.search.Decoder;
import org.tolkmt.api.search.Search;

/** The search of the {@link MemoryEngine}. */
@AutoService(Search.class)
@SuppressWarnings("rawtypes") // A service file cannot name type arguments.
public final class ExampleSearch extends AbstractComponent implements Search<MemoryModel> {
  private final Setting<Integer> exampleCount =
      integer("examples", 20, 1, 10_000, "number of nearest examples to evaluate");
  private final Setting<Boolean> repairEnabled =
      flag(
          "repair",
          true,
          "fuzzy-match repair; 'no' returns the nearest example's target unchanged");

  public ExampleSearch() {
    super("examples", "fuzzy matching and repair in a translation memory");
  }

  @Override
  public Class<MemoryModel> getModelType() {
    return MemoryModel.class;
  }

  @Override
  public Decoder createDecoder(MemoryModel model) {
    return new ExampleDecoder(model, exampleCount.get(), repairEnabled.get());
  }
}
