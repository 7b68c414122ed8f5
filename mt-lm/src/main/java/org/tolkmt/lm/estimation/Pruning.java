package org.tolkmt.lm.estimation;

import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import org.tolkmt.api.UsageException;
import org.tolkmt.lm.ngram.Block;
import org.tolkmt.lm.ngram.Block.Column;

/// Count pruning of n-grams. Thresholds are non-decreasing in the order, so the prefix and the
/// suffix of a kept n-gram are also kept.
///
/// @param thresholds for each order from 1, the highest count that is pruned; the last one repeats
public record Pruning(List<Integer> thresholds) implements Serializable {
  public Pruning {
    if (thresholds.isEmpty()
        || thresholds.get(0) < 0
        || !thresholds.equals(thresholds.stream().sorted().toList())) {
      throw new UsageException(
          "pruning thresholds must be non-negative and non-decreasing, such as 0 0 1, not "
              + thresholds);
    }
  }

  public int getThreshold(int n) {
    return thresholds.get(Math.min(n, thresholds.size()) - 1);
  }

  /// Returns whether n-grams of order 2 to `order` are pruned. Unigrams are pruned by limiting the
  /// vocabulary.
  public boolean appliesTo(int order) {
    return order > 1 && getThreshold(order) > 0;
  }

  /// Prunes `block`, whose probabilities must be estimated. Does not renormalize back-off weights.
  public void apply(Block block, int order) {
    Selection lowerOrderContexts = Selection.ALL;
    Selection lowerOrderNgrams = Selection.ALL;
    for (int n = 2; n <= order; n++) {
      Selection contexts =
          Selection.above(
              block.getInts(n, Column.CONTEXT_COUNT), n == 2 ? -1 : getThreshold(n - 1));
      Selection ngrams = Selection.above(block.getInts(n, Column.COUNT), getThreshold(n));
      contexts.filterColumn(block, n, Column.CONTEXT_FIRST_WORD, Selection.ALL);
      contexts.filterColumn(block, n, Column.BACKOFF_CONTEXT, lowerOrderContexts);
      contexts.filterColumn(block, n, Column.FIRST_NGRAM, ngrams);
      contexts.filterColumn(block, n, Column.LOG10_BACKOFF, Selection.ALL);
      ngrams.filterColumn(block, n, Column.WORD, Selection.ALL);
      ngrams.filterColumn(block, n, Column.SUFFIX, lowerOrderNgrams);
      ngrams.filterColumn(block, n, Column.LOG10_PROBABILITY, Selection.ALL);
      lowerOrderContexts = contexts;
      lowerOrderNgrams = ngrams;
    }
  }

  /// Maps each row to the number of kept rows before it, which is its new index.
  @FunctionalInterface
  private interface Selection {
    Selection ALL = row -> row;

    int countKeptBefore(int row);

    /// Selects the rows whose count exceeds `threshold`, and a column's final sentinel entry.
    static Selection above(int[] counts, int threshold) {
      int[] kept = new int[counts.length + 2];
      for (int row = 0; row <= counts.length; row++) {
        kept[row + 1] = kept[row] + (row == counts.length || counts[row] > threshold ? 1 : 0);
      }
      return row -> kept[row];
    }

    /// Filters `column` to the selected rows, and remaps its values, which are rows of `target`.
    default void filterColumn(Block block, int n, Column column, Selection target) {
      int[] values = block.getInts(n, column);
      block.put(
          n,
          column,
          IntStream.range(0, values.length)
              .filter(row -> countKeptBefore(row + 1) > countKeptBefore(row))
              .map(row -> target.countKeptBefore(values[row]))
              .toArray());
    }
  }
}
