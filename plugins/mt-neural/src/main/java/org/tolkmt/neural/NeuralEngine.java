package org.tolkmt.neural;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.Context;
import org.tolkmt.api.Setting;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.UsageException;
import org.tolkmt.api.align.AlignedCorpus;
import org.tolkmt.api.decode.FeatureProvider.Needs;
import org.tolkmt.api.decode.FeatureProvider.Stored;
import org.tolkmt.api.decode.FeatureProvider.TrainingData;
import org.tolkmt.api.decode.ModelEngine;
import org.tolkmt.api.text.Vocabulary;
import org.tolkmt.core.store.FileFormat;
import org.tolkmt.core.store.SectionWriter;
import org.tolkmt.neural.network.NativePlatform;
import org.tolkmt.neural.network.Network;
import org.tolkmt.neural.network.NetworkVocabulary;
import org.tolkmt.neural.network.Parameters;

/// Trains and loads the network of a neural engine.
abstract class NeuralEngine extends AbstractComponent implements ModelEngine<NeuralModel> {
  /// One section: the parameter values, in declaration order.
  private static final FileFormat FORMAT = new FileFormat("neural network", 1);

  private static final String FILE_NAME = "network.bin";
  private static final int MIN_SHARDS_PER_BATCH = 4;

  private final Setting<Integer> mergeCount =
      integer("merges", 6000, 0, Integer.MAX_VALUE, "BPE merges for each language");
  private final Setting<Integer> maxUpdates =
      integer("updates", 12_000, 1, Integer.MAX_VALUE, "maximum number of updates");
  private final Setting<Optional<Duration>> maxTime = duration("max-time", "training time limit");
  private final Setting<Integer> batchSize =
      integer("batch", 4000, 100, 1_000_000, "source and target tokens per update");
  private final Setting<Integer> shardSize =
      integer(
          "shard",
          1000,
          25,
          1_000_000,
          "tokens per shard, the part of a batch that one thread computes");
  private final Setting<Double> learningRate = real("rate", 0.004, 0, 1, "peak learning rate");
  private final Setting<Integer> warmUpUpdates =
      integer("warm-up", 400, 1, Integer.MAX_VALUE, "updates of learning rate warm-up");
  private final Setting<Double> dropoutRate = real("dropout", 0.25, 0, 0.9, "dropout probability");
  private final Setting<Double> labelSmoothing =
      real(
          "label-smoothing",
          0.1,
          0,
          0.9,
          "probability mass distributed uniformly over the vocabulary");
  private final Setting<Integer> checkpointInterval =
      integer("checkpoint", 200, 1, Integer.MAX_VALUE, "updates between checkpoints");
  private final Setting<Integer> maxCheckpointsWithoutGain =
      integer(
          "patience",
          10,
          1,
          Integer.MAX_VALUE,
          "checkpoints without a lower development loss before early stopping");

  NeuralEngine(String name, String description) {
    super(name, description);
  }

  /// Creates the network, which declares its parameters in `parameters`.
  abstract Network createNetwork(
      Parameters parameters, int sourceVocabularySize, int targetVocabularySize);

  @Override
  public String search() {
    return "neural";
  }

  @Override
  public List<String> getTargetSteps() {
    return Stream.concat(
            ModelEngine.super.getTargetSteps().stream(),
            Stream.of("bpe:merges=" + mergeCount.get()))
        .toList();
  }

  @Override
  public boolean usesSeed() {
    return true;
  }

  @Override
  public Needs needs() {
    return Needs.PAIRS;
  }

  private NeuralModel createModel(Vocabulary sourceWords, Vocabulary targetWords) {
    NativePlatform.requireLibrary();
    Parameters parameters = new Parameters();
    NetworkVocabulary source = new NetworkVocabulary(sourceWords);
    NetworkVocabulary target = new NetworkVocabulary(targetWords);
    return new NeuralModel(
        createNetwork(parameters, source.size(), target.size()), parameters, source, target);
  }

  @Override
  public void train(TrainingData data, Path directory, Context context) throws IOException {
    AlignedCorpus corpus = data.alignedCorpus();
    NeuralModel model = createModel(corpus.source().vocabulary(), corpus.target().vocabulary());
    int shardsPerBatch =
        Math.max(MIN_SHARDS_PER_BATCH, Math.round((float) batchSize.get() / shardSize.get()));
    double maxSeconds =
        maxTime.get().map(limit -> (double) limit.toSeconds()).orElse(Double.POSITIVE_INFINITY);
    Hyperparameters hyperparameters =
        new Hyperparameters(
            maxUpdates.get(),
            maxSeconds,
            shardsPerBatch,
            learningRate.get(),
            warmUpUpdates.get(),
            dropoutRate.get(),
            labelSmoothing.get(),
            checkpointInterval.get(),
            maxCheckpointsWithoutGain.get());
    List<Shard> training =
        Shard.partition(corpus, model.source(), model.target(), batchSize.get() / shardsPerBatch);
    if (training.isEmpty()) {
      throw new TolkException(
          "no training pair is shorter than the limit of "
              + NetworkVocabulary.MAX_LENGTH
              + " tokens");
    }
    List<Shard> development =
        Shard.partition(
            data.getDevelopmentSet(),
            model.source(),
            model.target(),
            batchSize.get() / shardsPerBatch);
    float[] values =
        new NetworkTrainer(
                model.network(),
                model.parameters(),
                hyperparameters,
                training,
                development,
                context)
            .train(data.getCheckpointDirectory().resolve("latest"));
    try (SectionWriter out = FORMAT.create(directory.resolve(FILE_NAME))) {
      out.putFloats(values).endSection().finish();
    }
  }

  @Override
  public NeuralModel load(Stored stored) {
    NeuralModel model = createModel(stored.source(), stored.target());
    float[] values =
        FORMAT.open(stored.folder().resolve(FILE_NAME), stored.arena()).getSection(0).toFloats();
    if (values.length != model.parameters().size()) {
      throw new UsageException(
          "the stored network has %s parameters, but %s needs %s"
              .formatted(values.length, spec(), model.parameters().size()));
    }
    model.parameters().setValues(values);
    return model;
  }
}
