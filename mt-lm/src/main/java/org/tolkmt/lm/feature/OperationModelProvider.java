package org.tolkmt.lm.feature;

import com.google.auto.service.AutoService;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.Context;
import org.tolkmt.api.Progress;
import org.tolkmt.api.Setting;
import org.tolkmt.api.align.AlignedCorpus;
import org.tolkmt.api.align.SentencePair;
import org.tolkmt.api.decode.Feature;
import org.tolkmt.api.decode.FeatureProvider;
import org.tolkmt.api.decode.FeatureProvider.Needs;
import org.tolkmt.api.text.Corpus;
import org.tolkmt.core.corpus.EncodedCorpus;
import org.tolkmt.lm.NgramModel;
import org.tolkmt.lm.NgramTrainer;

/**
 * The operation sequence model (Durrani et al. 2013): an n-gram model of {@link Operations}, across
 * phrase boundaries.
 */
@AutoService(FeatureProvider.class)
public final class OperationModelProvider extends AbstractComponent implements FeatureProvider {
  private static final String FILE = "lm.bin";

  private final Setting<Integer> order =
      integer("order", 5, 1, NgramTrainer.MAX_ORDER, "the n-gram order, in operations");

  public OperationModelProvider() {
    super("osm", "operation sequence model: an n-gram model of word translations and jumps");
  }

  @Override
  public boolean isDistributed() {
    return true;
  }

  @Override
  public Needs needs() {
    return Needs.ALIGNED_CORPUS;
  }

  @Override
  public void train(TrainingData data, Path directory, Context context) {
    AlignedCorpus corpus = data.alignedCorpus();
    try (Progress.Task task = context.progress().start("Listing operations", corpus.size())) {
      Corpus sequences =
          EncodedCorpus.encode(
              corpus.size(), sentence -> listOperations(corpus.get(sentence)), context, task);
      new NgramTrainer()
          .context(context.withProgress(Progress.NONE))
          .order(order.get())
          .train(sequences, directory.resolve(FILE));
    }
  }

  static List<String> listOperations(SentencePair pair) {
    Operations operations = new Operations(pair);
    return Stream.concat(
            Operations.getJumpOperations(0, 0, operations.first).stream(),
            operations.names.stream())
        .toList();
  }

  @Override
  public Feature load(Stored stored) {
    return new OperationFeature(NgramModel.map(stored.folder().resolve(FILE), stored.arena()));
  }
}
