package org.tolkmt.tuning;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.tolkmt.api.tune.CandidatePool;

/// Och's exact line search. Along a direction, each candidate's score is a linear function of the
/// step size. A sentence's 1-best candidate changes only at the breakpoints of the upper envelope
/// of those lines, so the metric is piecewise constant. Not thread-safe.
final class LineSearch {
  /// The step beyond the outermost breakpoint when the best interval is unbounded.
  private static final double MARGIN = 0.01;

  /// The minimum interval width and metric gain. Smaller values may be rounding error.
  private static final double EPSILON = 1e-7;

  private final FlatPool flatPool;
  private final CandidatePool pool;
  private final double[] weights;
  private final double[] intercepts;
  private double quality;

  /// The current sentence's upper envelope, as indices into [SearchDirection#candidates].
  /// `envelopeStarts` holds the step size at which each line becomes the maximum.
  private final int[] envelopeLines;

  private final double[] envelopeStarts;
  private final int[] envelopeCandidates;

  /// The step size at each breakpoint of all sentences. `transitions` holds three values per
  /// breakpoint: the sentence, and its 1-best candidates before and after.
  private final DoubleArrayList breakpoints = new DoubleArrayList();

  private final IntArrayList transitions = new IntArrayList();

  LineSearch(FlatPool flatPool, double[] start) {
    this.flatPool = flatPool;
    pool = flatPool.pool();
    weights = start.clone();
    intercepts = flatPool.computeScores(start);
    quality = pool.evaluate(start);
    envelopeLines =
        new int
            [IntStream.range(0, pool.size())
                .map(sentence -> pool.get(sentence).size())
                .max()
                .orElse(0)];
    envelopeStarts = new double[envelopeLines.length];
    envelopeCandidates = new int[envelopeLines.length];
  }

  double[] weights() {
    return weights;
  }

  double quality() {
    return quality;
  }

  /// Moves the weights to the midpoint of the best interval along `direction`, if that improves the
  /// metric.
  void optimizeAlong(SearchDirection direction) {
    breakpoints.clear();
    transitions.clear();
    double[] corpusStatistics = new double[pool.metric().size()];
    for (int sentence = 0; sentence < pool.size(); sentence++) {
      int size =
          computeEnvelope(
              direction, flatPool.getOffset(sentence), flatPool.getOffset(sentence + 1));
      pool.get(sentence)
          .addStatistics(
              direction.candidates[envelopeLines[0]] - flatPool.getOffset(sentence),
              corpusStatistics);
      for (int k = 1; k < size; k++) {
        breakpoints.add(envelopeStarts[k]);
        transitions.add(sentence);
        transitions.add(direction.candidates[envelopeLines[k - 1]] - flatPool.getOffset(sentence));
        transitions.add(direction.candidates[envelopeLines[k]] - flatPool.getOffset(sentence));
      }
    }
    double distance = breakpoints.isEmpty() ? 0 : sweepBreakpoints(corpusStatistics);
    if (distance != 0) {
      Arrays.setAll(weights, i -> weights[i] + distance * direction.vector[i]);
      for (int line = 0; line < intercepts.length; line++) {
        intercepts[direction.candidates[line]] += distance * direction.slopes[line];
      }
    }
  }

  /// Computes the upper envelope of the lines in `[from, to)`, and returns its line count.
  private int computeEnvelope(SearchDirection direction, int from, int to) {
    int size = 0;
    for (int k = 0, count = filterDominatedLines(direction, from, to); k < count; k++) {
      int line = envelopeCandidates[k];
      double intercept = intercepts[direction.candidates[line]];
      double start = Double.NEGATIVE_INFINITY;
      for (; size > 0; size--) {
        double interceptDifference =
            intercepts[direction.candidates[envelopeLines[size - 1]]] - intercept;
        // For parallel lines the quotient is infinite, which keeps only the higher line.
        start =
            interceptDifference
                / (direction.slopes[line] - direction.slopes[envelopeLines[size - 1]]);
        if (!(start <= envelopeStarts[size - 1])) {
          break;
        }
      }
      if (start < Double.POSITIVE_INFINITY) {
        envelopeLines[size] = line;
        envelopeStarts[size++] = start;
      }
    }
    return size;
  }

  /// Stores in `envelopeCandidates`, by increasing slope, the lines that may be on the envelope,
  /// and returns their count. A line is dominated if both a flatter and a steeper line have an
  /// intercept at least as high. This test excludes most lines without a division.
  private int filterDominatedLines(SearchDirection direction, int from, int to) {
    int[] candidates = direction.candidates;
    int count = 0;
    double highest = Double.NEGATIVE_INFINITY;
    for (int line = from; line < to; line++) {
      if (intercepts[candidates[line]] > highest) {
        highest = intercepts[candidates[line]];
        envelopeCandidates[count++] = line;
      }
    }
    int risingCount = count;
    highest = Double.NEGATIVE_INFINITY;
    for (int line = to - 1, peak = envelopeCandidates[count - 1]; line > peak; line--) {
      if (intercepts[candidates[line]] > highest) {
        highest = intercepts[candidates[line]];
        envelopeCandidates[count++] = line;
      }
    }
    IntArrays.reverse(envelopeCandidates, risingCount, count);
    return count;
  }

  /// Visits the breakpoints in increasing order, updating `corpusStatistics`. Returns the step size
  /// to the midpoint of the best interval, or 0 if none improves the metric.
  private double sweepBreakpoints(double[] corpusStatistics) {
    double[] positions = breakpoints.toDoubleArray();
    int[] order = IntStream.range(0, positions.length).toArray();
    DoubleArrays.radixSortIndirect(order, positions, true);
    double[] removedStatistics = new double[corpusStatistics.length];
    double bestDistance = 0;
    for (int k = 0; k <= positions.length; k++) {
      double left = k == 0 ? positions[order[0]] - 2 * MARGIN : positions[order[k - 1]];
      double right = k == positions.length ? left + 2 * MARGIN : positions[order[k]];
      double intervalQuality =
          right - left < EPSILON ? quality : pool.metric().quality(corpusStatistics);
      if (intervalQuality > quality + EPSILON) {
        quality = intervalQuality;
        bestDistance = (left + right) / 2;
      }
      if (k < positions.length) {
        CandidatePool.Candidates candidates = pool.get(transitions.getInt(3 * order[k]));
        candidates.addStatistics(transitions.getInt(3 * order[k] + 1), removedStatistics);
        candidates.addStatistics(transitions.getInt(3 * order[k] + 2), corpusStatistics);
        for (int i = 0; i < corpusStatistics.length; i++) {
          corpusStatistics[i] -= removedStatistics[i];
          removedStatistics[i] = 0;
        }
      }
    }
    return bestDistance;
  }
}
