package org.tolkmt.neural;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.bytedeco.pytorch.Scalar;
import org.bytedeco.pytorch.Tensor;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.tolkmt.api.Context;
import org.tolkmt.api.Progress;
import org.tolkmt.core.Parallel;
import org.tolkmt.core.corpus.PhraseHash;
import org.tolkmt.neural.network.Dropout;
import org.tolkmt.neural.network.Network;
import org.tolkmt.neural.network.Parameters;
import org.tolkmt.neural.network.Torch;

/// Trains a [Network]. The shards of a batch run in parallel, and their gradients are summed in a
/// fixed order, so the result is independent of the thread count.
final class NetworkTrainer {
  private static final Logger LOG = LoggerFactory.getLogger(NetworkTrainer.class);
  private static final int AVERAGED_CHECKPOINT_COUNT = 5;
  private static final int PERCENT = 100;

  private final Network network;
  private final Parameters parameters;
  private final Hyperparameters hyperparameters;
  private final List<Shard> trainingShards;
  private final List<Shard> developmentShards;
  private final Context context;
  private final Dropout.MaskPool dropoutMasks;
  private final List<Shard> shuffledShards = new ArrayList<>();
  private long epoch = -1;

  NetworkTrainer(
      Network network,
      Parameters parameters,
      Hyperparameters hyperparameters,
      List<Shard> trainingShards,
      List<Shard> developmentShards,
      Context context) {
    this.network = network;
    this.parameters = parameters;
    this.hyperparameters = hyperparameters;
    this.trainingShards = trainingShards;
    this.developmentShards = developmentShards;
    this.context = context;
    dropoutMasks = new Dropout.MaskPool(hyperparameters.dropoutRate(), context.seed());
  }

  /// Resumes from `checkpointFile` if it exists, and returns the best parameter values.
  float[] train(Path checkpointFile) {
    Checkpoint checkpoint =
        Files.exists(checkpointFile)
            ? Checkpoint.read(checkpointFile)
            : Checkpoint.createInitial(parameters.sampleInitialValues(context.seed()));
    LOG.info(
        "Training {} parameters from update {}, with {} updates per epoch",
        parameters.size(),
        checkpoint.updateCount(),
        Math.max(1, trainingShards.size() / hyperparameters.shardsPerBatch()));
    parameters.setValues(checkpoint.parameters());
    Adam adam =
        new Adam(
            Torch.toTensor(checkpoint.firstMoment(), parameters.size()),
            Torch.toTensor(checkpoint.secondMoment(), parameters.size()));
    ExecutorService executor = Executors.newFixedThreadPool(context.threads());
    try (Progress.Task task = context.progress().start("Training the network", PERCENT)) {
      task.advance(getPercentComplete(checkpoint.updateCount(), checkpoint.elapsedSeconds()));
      while (hyperparameters.getProgress(checkpoint.updateCount(), checkpoint.elapsedSeconds()) < 1
          && checkpoint.checkpointsWithoutGain() < hyperparameters.maxCheckpointsWithoutGain()) {
        checkpoint = trainToNextCheckpoint(checkpoint, adam, executor, task);
        checkpoint.write(checkpointFile);
      }
    } finally {
      executor.shutdownNow();
    }
    return developmentShards.isEmpty()
        ? checkpoint.parameters()
        : averageCheckpoints(checkpoint.bestSnapshots());
  }

  private long getPercentComplete(int update, double seconds) {
    return (long) Math.min(PERCENT, PERCENT * hyperparameters.getProgress(update, seconds));
  }

  private Checkpoint trainToNextCheckpoint(
      Checkpoint previous, Adam adam, ExecutorService executor, Progress.Task task) {
    long start = System.nanoTime();
    DoubleSupplier elapsed = () -> previous.elapsedSeconds() + (System.nanoTime() - start) / 1e9;
    int update = previous.updateCount();
    long tokenCount = 0;
    long reportedPercent = getPercentComplete(update, previous.elapsedSeconds());
    do {
      update++;
      tokenCount +=
          runUpdate(
              update,
              hyperparameters.getLearningRate(update, elapsed.getAsDouble()),
              adam,
              executor);
      long currentPercent = getPercentComplete(update, elapsed.getAsDouble());
      task.advance(currentPercent - reportedPercent);
      reportedPercent = currentPercent;
    } while (update % hyperparameters.checkpointInterval() != 0
        && hyperparameters.getProgress(update, elapsed.getAsDouble()) < 1);
    long tokensPerSecond =
        Math.round(tokenCount / (elapsed.getAsDouble() - previous.elapsedSeconds()));

    Checkpoint.Snapshot latest =
        new Checkpoint.Snapshot(
            computeDevelopmentLoss(), Torch.toFloats(parameters.getFlatTensor()));
    LOG.info(
        "Update {}: {} target tokens per second{}",
        update,
        tokensPerSecond,
        developmentShards.isEmpty()
            ? ""
            : ", development perplexity " + formatPerplexity(latest.loss()));
    List<Checkpoint.Snapshot> best =
        Stream.concat(Stream.of(latest), previous.bestSnapshots().stream())
            .sorted(Comparator.comparingDouble(Checkpoint.Snapshot::loss))
            .limit(AVERAGED_CHECKPOINT_COUNT)
            .toList();
    return new Checkpoint(
        update,
        elapsed.getAsDouble(),
        best.get(0).equals(latest) ? 0 : previous.checkpointsWithoutGain() + 1,
        latest.parameters(),
        Torch.toFloats(adam.firstMoment()),
        Torch.toFloats(adam.secondMoment()),
        best);
  }

  /// Runs one update, and returns its target token count. The batch and the dropout masks depend
  /// only on `update` and the seed, so a resumed run equals an uninterrupted one.
  private int runUpdate(int update, double learningRate, Adam adam, ExecutorService executor) {
    long firstShardIndex = (update - 1L) * hyperparameters.shardsPerBatch();
    List<Shard> batch =
        LongStream.range(firstShardIndex, firstShardIndex + hyperparameters.shardsPerBatch())
            .mapToObj(this::getShard)
            .sorted(Comparator.comparingInt(shard -> -shard.getTargetTokenCount()))
            .toList();
    int tokenCount = batch.stream().mapToInt(Shard::getTargetTokenCount).sum();
    List<CompletableFuture<Tensor>> gradients =
        IntStream.range(0, batch.size())
            .mapToObj(k ->
                CompletableFuture.supplyAsync(
                    () ->
                        computeGradient(
                            batch.get(k),
                            tokenCount,
                            dropoutMasks.createDropout(
                                PhraseHash.extend(context.seed(), firstShardIndex + k))),
                    executor))
            .toList();
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException("interrupted");
    }
    return Torch.runInference(() -> {
      Tensor sum = gradients.get(0).join();
      gradients.stream().skip(1).forEach(gradient -> sum.add_(gradient.join()));
      adam.applyUpdate(parameters.getFlatTensor(), sum, update, learningRate);
      gradients.forEach(gradient -> gradient.join().releaseReference());
      return tokenCount;
    });
  }

  /// Returns the gradient of the shard's loss. The caller must release the tensor.
  private Tensor computeGradient(Shard shard, int batchTokenCount, Dropout dropout) {
    return Torch.runScoped(() -> {
      Tensor loss =
          network
              .getOutputEmbedding()
              .computeLoss(
                  shard.computeStates(network, dropout),
                  shard.getLabels(),
                  hyperparameters.labelSmoothing());
      return parameters.computeGradient(loss.div(new Scalar(batchTokenCount))).retainReference();
    });
  }

  /// Returns the shard at `index` in the concatenation of all epochs, each shuffled separately.
  private Shard getShard(long index) {
    if (index / trainingShards.size() != epoch) {
      epoch = index / trainingShards.size();
      shuffledShards.clear();
      shuffledShards.addAll(trainingShards);
      Collections.shuffle(shuffledShards, new Random(PhraseHash.extend(~context.seed(), epoch)));
    }
    return shuffledShards.get((int) (index % trainingShards.size()));
  }

  /// Returns the mean cross-entropy per target token, or 0 without a development set.
  private float computeDevelopmentLoss() {
    List<Double> sums =
        Parallel.map(
            context.threads(),
            developmentShards.size(),
            k -> Arrays.stream(developmentShards.get(k).computeLogProbabilities(network)).sum());
    return (float) -sums.stream().mapToDouble(sum -> sum).sum()
        / Math.max(1, developmentShards.stream().mapToInt(Shard::getTargetTokenCount).sum());
  }

  /// Returns the mean of the `best` snapshots, or the first one if the mean's loss is no lower.
  private float[] averageCheckpoints(List<Checkpoint.Snapshot> best) {
    float[] mean = new float[parameters.size()];
    for (Checkpoint.Snapshot snapshot : best) {
      for (int i = 0; i < mean.length; i++) {
        mean[i] += snapshot.parameters()[i] / best.size();
      }
    }
    parameters.setValues(mean);
    float loss = computeDevelopmentLoss();
    LOG.info(
        "Development perplexity {} at the best checkpoint, and {} for the mean of the best {}",
        formatPerplexity(best.get(0).loss()),
        formatPerplexity(loss),
        best.size());
    return loss < best.get(0).loss() ? mean : best.get(0).parameters();
  }

  private static String formatPerplexity(float loss) {
    return String.format(Locale.ROOT, "%.2f", Math.exp(loss));
  }
}
