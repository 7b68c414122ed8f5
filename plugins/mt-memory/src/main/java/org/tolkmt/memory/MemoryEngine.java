package org.tolkmt.memory;

import com.google.auto.service.AutoService;
import java.nio.file.Path;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.Context;
import org.tolkmt.api.decode.Engine;
import org.tolkmt.api.decode.FeatureProvider.Needs;
import org.tolkmt.api.decode.FeatureProvider.Stored;
import org.tolkmt.api.decode.FeatureProvider.TrainingData;
import org.tolkmt.api.decode.ModelEngine;

/// Example-based translation: stores the aligned training pairs.
@AutoService(Engine.class)
public final class MemoryEngine extends AbstractComponent implements ModelEngine<MemoryModel> {
  private static final String FILE_NAME = "examples.bin";

  public MemoryEngine() {
    super("memory", "example-based translation: repairs the nearest training pair");
  }

  @Override
  public String search() {
    return "examples";
  }

  @Override
  public Needs needs() {
    return Needs.ALIGNED_CORPUS;
  }

  @Override
  public void train(TrainingData data, Path directory, Context context) {
    Examples.write(data.alignedCorpus(), directory.resolve(FILE_NAME), context);
  }

  @Override
  public MemoryModel load(Stored stored) {
    return new MemoryModel(
        new Examples(stored.folder().resolve(FILE_NAME), stored.arena()),
        stored.source(),
        stored.target());
  }
}
