package org.tolkmt.align.order;

import com.google.auto.service.AutoService;
import java.nio.file.Path;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.Context;
import org.tolkmt.api.Setting;
import org.tolkmt.api.Spec;
import org.tolkmt.api.align.AlignedCorpus;
import org.tolkmt.api.decode.Feature;
import org.tolkmt.api.decode.FeatureProvider;
import org.tolkmt.api.text.WordClasses;

/// Provides a reordering feature that scores swaps of source word pairs.
@AutoService(FeatureProvider.class)
public final class SwapProvider extends AbstractComponent implements FeatureProvider {
  private static final String FILE = "order.bin";

  private final Setting<Spec> classes =
      component("classes", WordClasses.class, "exchange", "the word classes");

  public SwapProvider() {
    super("swaps", "the log odds and the count of swapped source word pairs");
  }

  @Override
  public Needs needs() {
    return Needs.ALIGNED_CORPUS;
  }

  @Override
  public void train(TrainingData data, Path directory, Context context) {
    AlignedCorpus corpus = data.alignedCorpus();
    WordOrder.train(corpus, classes.get(), context).write(directory.resolve(FILE));
  }

  @Override
  public Feature load(Stored stored) {
    return new SwapFeature(WordOrder.read(stored.folder().resolve(FILE), stored.arena()));
  }
}
