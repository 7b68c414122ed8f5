package org.tolkmt.align.model2;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import org.tolkmt.align.em.DirectionalAlignment;
import org.tolkmt.align.em.EmIterations;
import org.tolkmt.align.em.Occurrences;
import org.tolkmt.api.Context;
import org.tolkmt.api.text.Corpus;
import org.tolkmt.api.work.Parts;
import org.tolkmt.core.Workers;

/// One direction of any model with `p(f, a | e) = Π_j a(a_j | j, m, n) · t(f_j | e_a_j)`.
///
/// Target tokens are independent given the parameters, so the E step can visit them grouped by
/// target word ([ColumnPass]). The table is therefore partitioned by target word. Each part stays
/// on its worker, and only one total per source word is exchanged.
public final class Model2 implements AutoCloseable {
  /// More parts would not balance better: the most frequent word alone has about 5% of the tokens.
  private static final int PART_COUNT = 64;

  private static final int MIN_PART_TOKENS = 4096;

  private final Corpus source;
  private final Corpus target;
  private final double alpha;
  private final int maxLength;
  private final boolean isLocal;
  private Parts<TranslationTable> table;
  private double[] scales;

  /// Receives the expected count of links between two words.
  @FunctionalInterface
  public interface CountConsumer {
    void accept(int e, int f, float count);
  }

  /// `alpha` is the Dirichlet prior on translations, or 0 for maximum likelihood.
  public Model2(Corpus source, Corpus target, double alpha, Context context) {
    this.source = source;
    this.target = target;
    this.alpha = alpha;
    maxLength =
        Math.max(
            DirectionalAlignment.getMaxLength(source), DirectionalAlignment.getMaxLength(target));
    scales = TranslationTable.createUniformScales(source, target, alpha);
    isLocal = context.cluster().isEmpty();
    int[] counts = target.counts();
    int[] boundaries =
        computePartBoundaries(
            counts, Math.max(MIN_PART_TOKENS, target.getTokenCount() / PART_COUNT));
    try (Parts<Integer> parts = Workers.createIndexParts(boundaries.length - 1, context)) {
      table =
          parts.map(
              "",
              part ->
                  new TranslationTable(
                      source,
                      new Occurrences(
                          target,
                          boundaries[part],
                          Arrays.copyOfRange(counts, boundaries[part], boundaries[part + 1])),
                      alpha));
    }
  }

  /// Returns the first word id of each part, followed by the vocabulary size.
  private static int[] computePartBoundaries(int[] counts, int tokensPerPart) {
    IntArrayList boundaries = IntArrayList.of(0);
    for (int word = 0, tokenCount = 0; word < counts.length; word++) {
      tokenCount += counts[word];
      if (tokenCount >= tokensPerPart || word + 1 == counts.length) {
        boundaries.add(word + 1);
        tokenCount = 0;
      }
    }
    return boundaries.toIntArray();
  }

  /// Runs EM, and returns the perplexity before each update.
  public double[] train(String name, AlignmentPrior prior, int iterations) {
    double[] perplexities = new double[iterations];
    for (int iteration = 0; iteration < iterations; iteration++) {
      String taskName = name + ", iteration " + (iteration + 1);
      try (Parts<TranslationTable> previous = table) {
        table = previous.map(taskName, createPass(prior)::computeExpectedCounts);
      }
      TranslationTable.Totals totals = new TranslationTable.Totals(scales.length);
      table.collect("", TranslationTable::computeTotals, totals::add);
      scales = TranslationTable.computeScales(totals, alpha);
      prior.normalize();
      perplexities[iteration] =
          EmIterations.logPerplexity(taskName, totals.logLikelihood, target.getTokenCount());
    }
    return perplexities;
  }

  private ColumnPass createPass(AlignmentPrior prior) {
    return new ColumnPass(source, target, maxLength, prior, scales);
  }

  /// Passes each count of at least `minCount` to `sink`. NULL's id is the source vocabulary size.
  public void forEachCount(float minCount, CountConsumer sink) {
    table.collect("", part -> part.selectCounts(minCount), counts -> counts.forEach(sink));
  }

  /// Returns the most probable source position of every target token.
  public DirectionalAlignment computeViterbiAlignment(AlignmentPrior prior, Context context) {
    DirectionalAlignment alignment = new DirectionalAlignment(target, context);
    table.collect(
        "Aligning words",
        createPass(prior)::findBestPositions,
        positions -> positions.addTo(alignment));
    return alignment;
  }

  /// Normalizes the first `n` entries of `joint` to posteriors in place, and returns the token's
  /// marginal probability.
  public static double toPosteriors(double[] joint, int n, double nullJoint) {
    double sum = nullJoint;
    for (int i = 0; i < n; i++) {
      sum += joint[i];
    }
    double scale = 1 / sum;
    for (int i = 0; i < n; i++) {
      joint[i] *= scale;
    }
    return sum;
  }

  /// Releases the table, so that the model of the other direction can reuse its memory.
  @Override
  public void close() {
    try (Parts<TranslationTable> parts = table) {
      if (isLocal) {
        parts.collect("", TranslationTable::releaseEntries, _ -> {});
      }
    }
  }
}
