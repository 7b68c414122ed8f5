package org.tolkmt.neural;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.bytedeco.pytorch.Scalar;
import org.bytedeco.pytorch.Tensor;
import org.tolkmt.api.UsageException;
import org.tolkmt.neural.network.Dropout;
import org.tolkmt.neural.network.Network;
import org.tolkmt.neural.network.NetworkVocabulary;
import org.tolkmt.neural.network.Torch;

/// Generates one sentence's translations from left to right. Its hypotheses form one batch, with
/// cached decoder states. Sentences never share a batch, because floating-point rounding would then
/// make a translation depend on the other sentences.
record AutoregressiveSearch(
    NeuralModel model, DecodingStrategy strategy, int beamSize, double lengthPenalty) {
  /// Bounds the off-heap memory of the cached decoder states.
  static final int MAX_BEAM_SIZE = 1000;

  private static final int LENGTH_MARGIN = 10;

  /// The search stops when no active hypothesis would enter the n-best list even if it were
  /// extended by this many symbols of probability 1.
  private static final int LOOKAHEAD_LENGTH = 3;

  /// Returns the finished hypotheses, best first: at least `nBestSize`, unless the vocabulary is
  /// too small. Each starts with `prefix`.
  List<BeamEntry> search(int[] source, int[] prefix, int nBestSize) {
    if (nBestSize > MAX_BEAM_SIZE) {
      throw new UsageException(
          "the n-best size of a neural search must be at most "
              + MAX_BEAM_SIZE
              + ", not "
              + nBestSize);
    }
    int beamCapacity = Math.max(beamSize, nBestSize);
    return Torch.runInference(() -> {
      Network network = model.network();
      List<Tensor> memory =
          network.encode(
              Torch.toTensor(Arrays.stream(source).asLongStream().toArray(), 1, source.length),
              Dropout.NONE);
      int lastPosition =
          Math.min(
              NetworkVocabulary.MAX_LENGTH - 1, prefix.length + 2 * source.length + LENGTH_MARGIN);
      List<BeamEntry> finished = new ArrayList<>();
      List<BeamEntry> active = List.of(BeamEntry.EMPTY);
      List<Tensor> cache = new ArrayList<>();
      for (int position = 0; canImprove(active, finished, nBestSize, position); position++) {
        int forcedSymbol =
            position == lastPosition
                ? NetworkVocabulary.END
                : position < prefix.length ? prefix[position] : -1;
        List<BeamEntry> extended =
            decodeStep(
                memory, cache, active, position, forcedSymbol, beamCapacity - finished.size());
        extended.stream()
            .filter(each -> each.symbol() == NetworkVocabulary.END)
            .forEach(finished::add);
        finished.sort(Comparator.comparingDouble(each -> -getNormalizedScore(each)));
        active = extended.stream().filter(each -> each.symbol() != NetworkVocabulary.END).toList();
      }
      cache.forEach(Tensor::releaseReference);
      return finished;
    });
  }

  float getNormalizedScore(BeamEntry finished) {
    return getNormalizedScore(finished, finished.getPath().size());
  }

  private float getNormalizedScore(BeamEntry hypothesis, int length) {
    return (float) (hypothesis.logProbability() / Math.pow(length, lengthPenalty));
  }

  private boolean canImprove(
      List<BeamEntry> active, List<BeamEntry> finished, int nBestSize, int length) {
    return active.stream()
        .anyMatch(entry ->
            finished.size() < nBestSize
                || getNormalizedScore(entry, length + LOOKAHEAD_LENGTH)
                    > getNormalizedScore(finished.get(nBestSize - 1)));
  }

  /// Extends `active` by one symbol, and replaces the tensors in `cache`; all others are freed.
  /// `forcedSymbol` is -1 if the step is unconstrained.
  private List<BeamEntry> decodeStep(
      List<Tensor> memory,
      List<Tensor> cache,
      List<BeamEntry> active,
      int position,
      int forcedSymbol,
      int freeSlotCount) {
    return Torch.runScoped(() -> {
      Tensor parentRows =
          Torch.toTensor(active.stream().mapToLong(BeamEntry::parentRow).toArray(), active.size());
      Tensor symbols =
          Torch.toTensor(active.stream().mapToLong(BeamEntry::symbol).toArray(), active.size(), 1);
      Network.Output output =
          model
              .network()
              .decode(
                  memory,
                  cache.stream().map(each -> each.index_select(0, parentRows)).toList(),
                  symbols,
                  position,
                  Dropout.NONE);
      cache.forEach(Tensor::releaseReference);
      cache.clear();
      output.cache().forEach(each -> cache.add(each.alias().retainReference()));

      float[] attention =
          output.attention().map(Supplier::get).map(Torch::toFloats).orElse(new float[0]);
      int sourceLength = attention.length / active.size();
      return selectExtensions(
              computeLogProbabilities(output.states(), active),
              position,
              forcedSymbol,
              freeSlotCount)
          .stream()
          .map(choice ->
              new BeamEntry(
                  active.get(choice.row()),
                  choice.row(),
                  choice.symbol(),
                  choice.logProbability(),
                  Arrays.copyOfRange(
                      attention, choice.row() * sourceLength, (choice.row() + 1) * sourceLength)))
          .toList();
    });
  }

  private Tensor computeLogProbabilities(Tensor states, List<BeamEntry> active) {
    float[] prefixLogProbabilities = new float[active.size()];
    for (int row = 0; row < prefixLogProbabilities.length; row++) {
      prefixLogProbabilities[row] = active.get(row).logProbability();
    }
    return model
        .network()
        .getOutputEmbedding()
        .computeLogits(states.squeeze(1))
        .log_softmax(1)
        .add(Torch.toTensor(prefixLogProbabilities, prefixLogProbabilities.length, 1));
  }

  private List<DecodingStrategy.Extension> selectExtensions(
      Tensor logProbabilities, int position, int forcedSymbol, int freeSlotCount) {
    if (forcedSymbol >= 0) {
      float[] values = Torch.toFloats(logProbabilities.select(1, forcedSymbol));
      return IntStream.range(0, values.length)
          .mapToObj(row -> new DecodingStrategy.Extension(row, forcedSymbol, values[row]))
          .toList();
    }
    // Mask UNKNOWN, which has no surface form, and END at position 0, to rule out empty output.
    Scalar negativeInfinity = new Scalar(Double.NEGATIVE_INFINITY);
    logProbabilities.select(1, NetworkVocabulary.UNKNOWN).fill_(negativeInfinity);
    if (position == 0) {
      logProbabilities.select(1, NetworkVocabulary.END).fill_(negativeInfinity);
    }
    return strategy.select(logProbabilities, freeSlotCount);
  }
}
