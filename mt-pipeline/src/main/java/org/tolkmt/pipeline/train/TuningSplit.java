package org.tolkmt.pipeline.train;

import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.tolkmt.core.corpus.PhraseHash;
import org.tolkmt.pipeline.ParallelText;

/// The split of the parallel text into a training set and a development set.
///
/// @param training the pairs to train on
/// @param development the pairs to tune on; empty if tuning is skipped
public record TuningSplit(ParallelText training, ParallelText development) {
  private static final Logger LOG = LoggerFactory.getLogger(TuningSplit.class);
  private static final int MAX_HELD_OUT = 1000;
  private static final int HELD_OUT_DIVISOR = 10;

  /// With fewer pairs, tuning would overfit.
  private static final int MIN_HELD_OUT = 20;

  /// Longer lines are rarely single sentences, and would dominate the decoding time.
  private static final int MAX_HELD_OUT_CHARS = 500;

  public static TuningSplit of(
      ParallelText text, @Nullable ParallelText development, boolean tune, long seed) {
    ParallelText none = text.select(line -> false);
    if (!tune) {
      return new TuningSplit(text, none);
    }
    if (development != null) {
      return new TuningSplit(text, selectCompletePairs(development));
    }
    BitSet heldOut = sampleHeldOut(text, seed);
    if (heldOut.cardinality() < MIN_HELD_OUT) {
      LOG.warn(
          "Too few different pairs to hold some out for tuning, so the initial weights are kept");
      return new TuningSplit(text, none);
    }
    LOG.info("Holding out {} training pairs for tuning", heldOut.cardinality());
    return new TuningSplit(text.select(line -> !heldOut.get(line)), text.select(heldOut::get));
  }

  /// Samples the line indices to hold out. Only unique source sentences are eligible, because a
  /// duplicate would leak into the training set.
  private static BitSet sampleHeldOut(ParallelText text, long seed) {
    Long2IntOpenHashMap countByHash = new Long2IntOpenHashMap();
    text.source().forEach(sentence -> countByHash.addTo(hash(sentence), 1));
    int[] eligible =
        IntStream.range(0, text.size())
            .filter(text::hasBothSides)
            .filter(line -> countByHash.get(hash(text.source().get(line))) == 1)
            .filter(line -> text.source().get(line).length() <= MAX_HELD_OUT_CHARS)
            .toArray();
    BitSet heldOut = new BitSet();
    Arrays.stream(IntArrays.shuffle(eligible, new Random(seed)))
        .limit(Math.min(MAX_HELD_OUT, text.size() / HELD_OUT_DIVISOR))
        .forEach(heldOut::set);
    return heldOut;
  }

  /// Hashes `sentence`, so that duplicates can be counted without keeping the text on the heap.
  private static long hash(String sentence) {
    long hash = 0;
    for (int i = 0; i < sentence.length(); i++) {
      hash = PhraseHash.extend(hash, sentence.charAt(i));
    }
    return hash;
  }

  /// Validates `development`, and returns its pairs that have no blank side.
  public static ParallelText selectCompletePairs(ParallelText development) {
    development.requireUsable("the development set");
    return development.select(development::hasBothSides);
  }
}
