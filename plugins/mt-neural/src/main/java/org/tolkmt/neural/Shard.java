package org.tolkmt.neural;

import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.bytedeco.pytorch.Tensor;
import org.tolkmt.api.align.AlignedCorpus;
import org.tolkmt.neural.network.Dropout;
import org.tolkmt.neural.network.Network;
import org.tolkmt.neural.network.NetworkVocabulary;
import org.tolkmt.neural.network.Torch;

/// The part of a batch that one thread computes. All `sources` have the same length, and every
/// sequence ends with [NetworkVocabulary#END].
record Shard(List<int[]> sources, List<int[]> targets) {
  /// Sorts the pairs by length, to minimise padding, and splits them into shards of about
  /// `tokensPerShard` tokens.
  static List<Shard> partition(
      AlignedCorpus corpus,
      NetworkVocabulary source,
      NetworkVocabulary target,
      int tokensPerShard) {
    int[] order =
        IntStream.range(0, corpus.size())
            .filter(pair ->
                Math.max(corpus.source().length(pair), corpus.target().length(pair))
                    < NetworkVocabulary.MAX_LENGTH)
            .toArray();
    IntArrays.stableSort(
        order, (a, b) -> Integer.compare(getSortKey(corpus, a), getSortKey(corpus, b)));
    List<Shard> shards = new ArrayList<>();
    int tokenCount = tokensPerShard;
    for (int pair : order) {
      int[] sourceIds = source.encode(corpus.source().words(pair));
      int[] targetIds = target.encode(corpus.target().words(pair));
      if (tokenCount >= tokensPerShard
          || shards.get(shards.size() - 1).sources.get(0).length != sourceIds.length) {
        shards.add(new Shard(new ArrayList<>(), new ArrayList<>()));
        tokenCount = 0;
      }
      shards.get(shards.size() - 1).sources.add(sourceIds);
      shards.get(shards.size() - 1).targets.add(targetIds);
      tokenCount += sourceIds.length + targetIds.length;
    }
    return shards;
  }

  private static int getSortKey(AlignedCorpus corpus, int pair) {
    return corpus.source().length(pair) * NetworkVocabulary.MAX_LENGTH
        + corpus.target().length(pair);
  }

  int getTargetTokenCount() {
    return targets.stream().mapToInt(target -> target.length).sum();
  }

  /// Returns the concatenation of `targets`.
  Tensor getLabels() {
    return Torch.toTensor(
        targets.stream().flatMapToInt(Arrays::stream).asLongStream().toArray(),
        getTargetTokenCount());
  }

  /// Returns the decoder state that predicts each of [#getLabels], with teacher forcing. A single
  /// source is broadcast to all targets.
  Tensor computeStates(Network network, Dropout dropout) {
    int maxLength = targets.stream().mapToInt(target -> target.length).max().orElseThrow();
    long[] decoderInputs = new long[targets.size() * maxLength];
    LongArrayList unpaddedIndices = new LongArrayList();
    for (int row = 0; row < targets.size(); row++) {
      for (int position = 0; position < targets.get(row).length; position++) {
        decoderInputs[row * maxLength + position] =
            position == 0 ? NetworkVocabulary.END : targets.get(row)[position - 1];
        unpaddedIndices.add((long) row * maxLength + position);
      }
    }
    Tensor source =
        Torch.toTensor(
            sources.stream().flatMapToInt(Arrays::stream).asLongStream().toArray(),
            sources.size(),
            sources.get(0).length);
    return network
        .decode(
            network.encode(source, dropout),
            List.of(),
            Torch.toTensor(decoderInputs, targets.size(), maxLength),
            0,
            dropout)
        .states()
        .reshape(decoderInputs.length, -1)
        .index_select(0, Torch.toTensor(unpaddedIndices.toLongArray(), unpaddedIndices.size()));
  }

  /// Returns the natural log probability of each target.
  double[] computeLogProbabilities(Network network) {
    float[] tokenLogProbabilities =
        Torch.runInference(() ->
            Torch.toFloats(
                network
                    .getOutputEmbedding()
                    .computeLogits(computeStates(network, Dropout.NONE))
                    .log_softmax(1)
                    .gather(1, getLabels().unsqueeze(1))));
    double[] sums = new double[targets.size()];
    for (int row = 0, position = 0; row < sums.length; row++) {
      for (int end = position + targets.get(row).length; position < end; position++) {
        sums[row] += tokenLogProbabilities[position];
      }
    }
    return sums;
  }
}
