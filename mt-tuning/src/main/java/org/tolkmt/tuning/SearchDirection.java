package org.tolkmt.tuning;

import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A direction in which to change the weights. Each candidate's score is a line in the distance
 * gone. The slopes do not depend on the weights, so they are sorted once for all line searches.
 */
final class SearchDirection {
  final double[] vector;

  /** The candidates of a {@link FlatPool}, each sentence's by rising slope. */
  final int[] candidates;

  /** In that order. */
  final double[] slopes;

  SearchDirection(FlatPool pool, double[] vector) {
    this.vector = vector;
    double[] unsorted = pool.computeScores(vector);
    candidates = IntStream.range(0, unsorted.length).toArray();
    for (int sentence = 0; sentence < pool.pool().size(); sentence++) {
      DoubleArrays.quickSortIndirect(
          candidates, unsorted, pool.getOffset(sentence), pool.getOffset(sentence + 1));
    }
    slopes = Arrays.stream(candidates).mapToDouble(candidate -> unsorted[candidate]).toArray();
  }
}
