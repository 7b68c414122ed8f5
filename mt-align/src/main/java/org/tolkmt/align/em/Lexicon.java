package org.tolkmt.align.em;

import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.Arrays;
import org.tolkmt.api.text.Corpus;

/// A sparse lexical translation table t(f|e). After Model 1, only a few pairs per word survive
/// pruning.
public final class Lexicon {
  /// The probability of a pair that is not in the table, as in GIZA++.
  private static final float FLOOR = 1e-7f;

  /// Expected counts below this threshold are pruned.
  private static final float MIN_COUNT = 1e-4f;

  private final PairCounts probabilities;
  private final float[] nullProbabilities;

  private Lexicon(PairCounts probabilities, float[] nullProbabilities) {
    this.probabilities = probabilities;
    this.nullProbabilities = nullProbabilities;
  }

  /// Writes `t(f_j | e_i)` to `emissions[j * n + i]` and `t(f_j | NULL)` to `nullEmissions[j]`,
  /// where n is the source length.
  public void fillEmissions(int[] source, int[] target, float[] emissions, float[] nullEmissions) {
    for (int j = 0; j < target.length; j++) {
      nullEmissions[j] = Math.max(FLOOR, nullProbabilities[target[j]]);
      for (int i = 0; i < source.length; i++) {
        emissions[j * source.length + i] = probabilities.get(source[i], target[j]) + FLOOR;
      }
    }
  }

  /// The expected counts of one EM iteration.
  public static final class Counts {
    private final Long2LongOpenHashMap pairs = new Long2LongOpenHashMap();
    private final int sourceVocabularySize;
    private final long[] nullCounts;

    public Counts(Corpus source, Corpus target) {
      sourceVocabularySize = source.vocabulary().size();
      nullCounts = new long[target.vocabulary().size()];
    }

    public void add(int e, int f, double count) {
      if (count >= MIN_COUNT) {
        pairs.addTo(PairCounts.toKey(e, f), FixedPoint.of(count));
      }
    }

    public void addNullCount(int f, double count) {
      nullCounts[f] += FixedPoint.of(Math.max(0, count));
    }

    public void merge(Counts other) {
      PairCounts.addAll(other.pairs, pairs);
      FixedPoint.addAll(other.nullCounts, nullCounts);
    }

    public Lexicon normalize() {
      long[] keys = PairCounts.getSortedKeys(pairs);
      long[] totals = new long[sourceVocabularySize];
      for (long key : keys) {
        totals[PairCounts.getSource(key)] += pairs.get(key);
      }
      float[] values = new float[keys.length];
      for (int k = 0; k < keys.length; k++) {
        values[k] = (float) pairs.get(keys[k]) / totals[PairCounts.getSource(keys[k])];
      }
      float total = Math.max(1, Arrays.stream(nullCounts).sum());
      float[] nullProbabilities = new float[nullCounts.length];
      for (int f = 0; f < nullProbabilities.length; f++) {
        nullProbabilities[f] = nullCounts[f] / total;
      }
      return new Lexicon(
          PairCounts.of(keys, values, Math.max(sourceVocabularySize, nullCounts.length)),
          nullProbabilities);
    }
  }
}
