package org.tolkmt.lm.feature;

import com.google.auto.service.AutoService;
import java.nio.file.Path;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.Context;
import org.tolkmt.api.Setting;
import org.tolkmt.api.decode.Feature;
import org.tolkmt.api.decode.FeatureProvider;
import org.tolkmt.api.decode.FeatureProvider.Needs;
import org.tolkmt.api.lm.LanguageModel;
import org.tolkmt.lm.NgramModel;
import org.tolkmt.lm.NgramTrainer;

/// An in-domain language model, trained on the sentences most similar to the development set.
@AutoService(FeatureProvider.class)
public final class SimilarModelProvider extends AbstractComponent implements FeatureProvider {
  private static final String FILE = "lm.bin";

  private final Setting<Integer> order =
      integer("order", 3, 1, NgramTrainer.MAX_ORDER, "the n-gram order, in words");

  public SimilarModelProvider() {
    super(
        "similar-lm",
        "an in-domain lm, from the training sentences most similar to the development set");
  }

  @Override
  public boolean isDistributed() {
    return true;
  }

  @Override
  public Needs needs() {
    return Needs.SIMILAR_PAIRS;
  }

  @Override
  public void train(TrainingData data, Path directory, Context context) {
    new NgramTrainer()
        .context(context)
        .order(order.get())
        .train(data.alignedCorpus().target(), directory.resolve(FILE));
  }

  @Override
  public Feature load(Stored stored) {
    LanguageModel model = NgramModel.map(stored.folder().resolve(FILE), stored.arena());
    return new LanguageModelFeature(model, new TargetIds(stored.target(), model::id), 0.1f);
  }
}
