package org.tolkmt.align.sentence;

import java.util.Arrays;
import java.util.List;
import org.tolkmt.core.corpus.WhiteSpace;

/// Scores a bead by the prior of its type and the log-likelihood ratio of its lengths under a
/// translation model and an unrelated-sentence model. Lengths count non-whitespace characters.
final class LengthModel {

  /// Indexed by source sentence count and target sentence count.
  private static final double[][] LOG_PRIORS =
      toLogarithms(
          new double[][] {{0, 0.01}, {0.01, 0.8, 0.08, 0.01}, {0, 0.08, 0.015}, {0, 0.01}});

  /// The mean absolute length difference, divided by the square root of the length.
  private static final double LAPLACE_SCALE = 2.2;

  /// The rate of the exponential distribution of an unrelated sentence's relative length.
  private static final double DECAY = 0.7;

  private final long[] sourceEnds;
  private final long[] targetEnds;

  private final double meanLength;

  LengthModel(List<String> source, List<String> target) {
    sourceEnds = computeCumulativeLengths(source);
    targetEnds = computeCumulativeLengths(target);
    meanLength = (targetEnds[target.size()] + 1.0) / (target.size() + 1);
  }

  /// Returns the target-to-source length ratio of the `beads` with two non-empty sides.
  double computeLengthRatio(List<Bead> beads) {
    List<Bead> pairs =
        beads.stream()
            .filter(bead -> bead.getSourceSize() > 0 && bead.getTargetSize() > 0)
            .toList();
    return (1.0
            + pairs.stream()
                .mapToLong(bead -> targetEnds[bead.targetEnd()] - targetEnds[bead.targetStart()])
                .sum())
        / (1.0
            + pairs.stream()
                .mapToLong(bead -> sourceEnds[bead.sourceEnd()] - sourceEnds[bead.sourceStart()])
                .sum());
  }

  /// Returns the target-to-source ratio of the mean sentence lengths.
  double computeMeanLengthRatio() {
    return meanLength * sourceEnds.length / (sourceEnds[sourceEnds.length - 1] + 1.0);
  }

  /// Returns a bead scorer.
  ///
  /// @param ratio the expected target-to-source length ratio
  /// @param boundaryLogPrior the log prior of an unaligned line before the start or after the end
  ///   of the other document, as in a preface
  BeadSearch.Scorer createScorer(double ratio, double boundaryLogPrior) {
    return (a, b, c, d) -> score(ratio, boundaryLogPrior, a, b, c, d);
  }

  private static long[] computeCumulativeLengths(List<String> lines) {
    long[] ends = new long[lines.size() + 1];
    for (int i = 0; i < lines.size(); i++) {
      ends[i + 1] =
          ends[i] + lines.get(i).codePoints().filter(c -> !WhiteSpace.isUnicodeSpace(c)).count();
    }
    return ends;
  }

  private static double[][] toLogarithms(double[][] rows) {
    return Arrays.stream(rows)
        .map(row -> Arrays.stream(row).map(Math::log).toArray())
        .toArray(double[][]::new);
  }

  private double score(
      double ratio,
      double boundaryLogPrior,
      int sourceStart,
      int sourceEnd,
      int targetStart,
      int targetEnd) {
    int sourceCount = sourceEnd - sourceStart;
    int targetCount = targetEnd - targetStart;
    double x = ratio * (sourceEnds[sourceEnd] - sourceEnds[sourceStart]);
    double y = targetEnds[targetEnd] - targetEnds[targetStart];
    if (sourceCount == 0 || targetCount == 0) {
      boolean atBoundary =
          sourceCount == 0
              ? isBoundary(sourceEnds, sourceStart)
              : isBoundary(targetEnds, targetStart);
      return atBoundary ? boundaryLogPrior : LOG_PRIORS[sourceCount][targetCount];
    }
    // A Laplace distribution: its heavier tails penalize free translations less than a Gaussian.
    double mean = (x + y) / 2;
    double scale = LAPLACE_SCALE * Math.sqrt(mean + 4);
    double related = -Math.abs(x - y) / scale - Math.log(2 * scale);
    double unrelated = -DECAY * mean / meanLength - Math.log(meanLength);
    return LOG_PRIORS[sourceCount][targetCount] + related - unrelated;
  }

  private static boolean isBoundary(long[] ends, int line) {
    return line == 0 || line == ends.length - 1;
  }
}
