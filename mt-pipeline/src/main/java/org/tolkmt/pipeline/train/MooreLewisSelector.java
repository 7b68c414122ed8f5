package org.tolkmt.pipeline.train;

import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.tolkmt.api.Context;
import org.tolkmt.api.align.AlignedCorpus;
import org.tolkmt.api.text.Corpus;
import org.tolkmt.api.text.Vocabulary;
import org.tolkmt.core.corpus.EncodedCorpus;

/// Data selection by cross-entropy difference (Moore and Lewis 2010): selects the training pairs
/// whose source side is closest to an in-domain sample, under unigram models.
public final class MooreLewisSelector {
  /// The fraction of all source tokens to select.
  private static final double TOKEN_FRACTION = 0.25;

  /// Added to a sentence's length when averaging, to reduce the variance of short sentences.
  private static final int LENGTH_PSEUDO_COUNT = 10;

  private static final double MIN_EXPECTED_COUNT = 0.5;

  private MooreLewisSelector() {}

  /// Returns the selected pairs, with order and word ids unchanged; all pairs if `sample` is empty.
  public static AlignedCorpus selectPairs(AlignedCorpus corpus, Corpus sample, Context context) {
    if (sample.getTokenCount() == 0) {
      return corpus;
    }
    Corpus source = corpus.source();
    double[] logRatios = computeLogRatios(source, sample);
    double[] costs =
        IntStream.range(0, source.size())
            .mapToDouble(pair ->
                -Arrays.stream(source.sentence(pair)).mapToDouble(word -> logRatios[word]).sum()
                    / (source.length(pair) + LENGTH_PSEUDO_COUNT))
            .toArray();
    int[] order = IntStream.range(0, costs.length).toArray();
    DoubleArrays.radixSortIndirect(order, costs, true);
    int selectedCount = 0;
    for (long tokens = 0; tokens < TOKEN_FRACTION * source.getTokenCount(); selectedCount++) {
      tokens += source.length(order[selectedCount]);
    }
    int[] pairs = Arrays.stream(order, 0, selectedCount).sorted().toArray();
    return new AlignedCorpus(
        EncodedCorpus.select(source, pairs, context),
        EncodedCorpus.select(corpus.target(), pairs, context),
        pair -> corpus.alignments().links(pairs[pair]));
  }

  /// Returns, by word id, the smoothed log ratio of the word's count in `sample` to the count
  /// expected from its frequency in `corpus`.
  private static double[] computeLogRatios(Corpus corpus, Corpus sample) {
    int[] corpusCounts = corpus.counts();
    int[] sampleCounts = sample.counts();
    double scale = (double) sample.getTokenCount() / corpus.getTokenCount();
    double[] logRatios = new double[corpusCounts.length];
    for (int word = 0; word < logRatios.length; word++) {
      int id = sample.vocabulary().id(corpus.vocabulary().word(word));
      double expected = corpusCounts[word] * scale;
      // Ignore rare words: they would select exactly the pairs that the sample needs, and tuning
      // would overestimate the feature's weight.
      logRatios[word] =
          expected < MIN_EXPECTED_COUNT
              ? 0
              : StrictMath.log(
                  ((id == Vocabulary.UNKNOWN ? 0 : sampleCounts[id]) + 0.5) / (expected + 0.5));
    }
    return logRatios;
  }
}
