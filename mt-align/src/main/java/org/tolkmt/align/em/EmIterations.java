package org.tolkmt.align.em;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.tolkmt.api.Context;
import org.tolkmt.api.text.Corpus;
import org.tolkmt.api.work.Parts;
import org.tolkmt.core.ProcessLocal;
import org.tolkmt.core.Shards;
import org.tolkmt.core.Workers;

/// Selects training pairs, and accumulates E-step counts in parallel.
public final class EmIterations {
  /// The maximum sentence length that the tables of Models 2 to 5 support.
  public static final int MAX_LENGTH = 100;

  private static final Logger LOG = LoggerFactory.getLogger(EmIterations.class);

  private EmIterations() {}

  /// Returns the indices of the pairs with 1 to `maxLength` tokens on each side.
  public static int[] selectPairs(Corpus source, Corpus target, int maxLength) {
    return IntStream.range(0, source.size())
        .filter(pair ->
            Math.min(source.length(pair), target.length(pair)) > 0
                && Math.max(source.length(pair), target.length(pair)) <= maxLength)
        .toArray();
  }

  /// Returns [#selectPairs], or all non-empty pairs if more than half of them exceed `maxLength`.
  public static int[] selectTrainingPairs(Corpus source, Corpus target, int maxLength) {
    int[] shortPairs = selectPairs(source, target, maxLength);
    int[] all = selectPairs(source, target, Integer.MAX_VALUE);
    return 2L * shortPairs.length < all.length ? all : shortPairs;
  }

  /// Adds one item to a worker's counts.
  @FunctionalInterface
  public interface Counter<C> extends Serializable {
    void count(C counts, int item);
  }

  /// Counts the items in `[0, itemCount)` into one accumulator per worker, and merges the
  /// accumulators.
  public static <C> C accumulate(
      String taskName,
      int itemCount,
      Context context,
      ProcessLocal.Factory<C> countsFactory,
      Counter<C> counter,
      BinaryOperator<C> merge) {
    Shards shards = new Shards(itemCount, 64);
    List<C> total = new ArrayList<>(1);
    try (Parts<Integer> parts = Workers.createIndexParts(shards.getCount(), context)) {
      parts.sweep(
          taskName,
          shardIndices -> {
            C counts = countsFactory.create();
            shardIndices.forEachRemaining(shard -> {
              for (int item = shards.getStart(shard); item < shards.getEnd(shard); item++) {
                counter.count(counts, item);
              }
            });
            return counts;
          },
          counts -> total.add(total.isEmpty() ? counts : merge.apply(total.remove(0), counts)));
    }
    return total.isEmpty() ? countsFactory.create() : total.get(0);
  }

  /// Logs and returns the per-token perplexity, exp(−`logLikelihood` / `tokenCount`).
  public static double logPerplexity(String taskName, double logLikelihood, long tokenCount) {
    double perplexity = Math.exp(-logLikelihood / Math.max(1, tokenCount));
    LOG.info("{}: perplexity {}", taskName, String.format(Locale.ROOT, "%.2f", perplexity));
    return perplexity;
  }
}
