package org.tolkmt.align.sentence;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/// Finds the best bead sequence by dynamic programming, in a band around a previous path.
final class BeadSearch {
  /// The source and target sentence counts of each bead type.
  static final List<int[]> BEAD_TYPES =
      List.of(
          new int[] {1, 1},
          new int[] {1, 0},
          new int[] {0, 1},
          new int[] {2, 1},
          new int[] {1, 2},
          new int[] {2, 2},
          new int[] {3, 1},
          new int[] {1, 3});

  private static final int INITIAL_WIDTH = 32;

  /// Bounds time and memory: a band this large is not widened again.
  private static final long MAX_CELLS = 30_000_000;

  /// A path within this many columns of the band's edge may be constrained by it, so the band is
  /// widened.
  private static final int MARGIN = 4;

  /// A path whose score is this far below its row's maximum is extended only by the first
  /// `SIMPLE_TYPE_COUNT` bead types, which are cheap to score.
  private static final double BEAM_THRESHOLD = 20;

  private static final int SIMPLE_TYPE_COUNT = 3;

  private final int sourceLength;
  private final int targetLength;
  private final int[] firstColumns;
  private final int[] lastColumns;
  private final byte[][] backpointers;
  private final double[] rowMaxima;

  /// The log probability of a bead, up to a constant for each sentence.
  @FunctionalInterface
  interface Scorer {
    double score(int sourceStart, int sourceEnd, int targetStart, int targetEnd);

    default double score(List<Bead> path) {
      return path.stream()
          .mapToDouble(bead ->
              score(bead.sourceStart(), bead.sourceEnd(), bead.targetStart(), bead.targetEnd()))
          .sum();
    }

    default Scorer plus(Scorer other) {
      return (a, b, c, d) -> score(a, b, c, d) + other.score(a, b, c, d);
    }
  }

  static List<Bead> findBestPath(List<Bead> previousPath, Scorer scorer) {
    for (int width = INITIAL_WIDTH; ; width *= 2) {
      BeadSearch search = new BeadSearch(previousPath, width);
      List<Bead> beads = search.run(scorer);
      if (beads.stream().noneMatch(search::isNearEdge)
          || 4L * width * search.sourceLength > MAX_CELLS) {
        return beads;
      }
    }
  }

  private BeadSearch(List<Bead> previousPath, int width) {
    sourceLength =
        previousPath.isEmpty() ? 0 : previousPath.get(previousPath.size() - 1).sourceEnd();
    targetLength =
        previousPath.isEmpty() ? 0 : previousPath.get(previousPath.size() - 1).targetEnd();
    int[] centres = new int[sourceLength + 1];
    for (Bead bead : previousPath) {
      for (int k = 1; k <= bead.getSourceSize(); k++) {
        centres[bead.sourceStart() + k] =
            bead.targetStart() + (int) ((long) bead.getTargetSize() * k / bead.getSourceSize());
      }
    }
    // Each row extends to the centres of adjacent rows, so that the band is connected at any slope.
    firstColumns =
        IntStream.rangeClosed(0, sourceLength)
            .map(i -> Math.max(0, centres[Math.max(0, i - 1)] - width))
            .toArray();
    lastColumns =
        IntStream.rangeClosed(0, sourceLength)
            .map(i ->
                i == sourceLength ? targetLength : Math.min(targetLength, centres[i + 1] + width))
            .toArray();
    backpointers = new byte[sourceLength + 1][];
    rowMaxima = new double[sourceLength + 1];
  }

  private boolean isNearEdge(Bead bead) {
    int i = bead.sourceEnd();
    int j = bead.targetEnd();
    return (firstColumns[i] > 0 && j - firstColumns[i] < MARGIN)
        || (lastColumns[i] < targetLength && lastColumns[i] - j < MARGIN);
  }

  private List<Bead> run(Scorer scorer) {
    double[][] recentRows = new double[4][];
    for (int i = 0; i <= sourceLength; i++) {
      recentRows[i % recentRows.length] = new double[lastColumns[i] - firstColumns[i] + 1];
      backpointers[i] = new byte[lastColumns[i] - firstColumns[i] + 1];
      for (int j = i == 0 ? 1 : firstColumns[i]; j <= lastColumns[i]; j++) {
        recentRows[i % recentRows.length][j - firstColumns[i]] =
            computeCell(i, j, recentRows, scorer);
      }
      rowMaxima[i] = Arrays.stream(recentRows[i % recentRows.length]).max().orElseThrow();
    }
    List<Bead> beads = new ArrayList<>();
    for (int i = sourceLength, j = targetLength; i + j > 0; ) {
      int[] type = BEAD_TYPES.get(backpointers[i][j - firstColumns[i]]);
      beads.add(new Bead(i - type[0], i, j - type[1], j));
      i -= type[0];
      j -= type[1];
    }
    Collections.reverse(beads);
    return beads;
  }

  private double computeCell(int i, int j, double[][] recentRows, Scorer scorer) {
    double best = Double.NEGATIVE_INFINITY;
    for (byte k = 0; k < BEAD_TYPES.size(); k++) {
      int row = i - BEAD_TYPES.get(k)[0];
      int column = j - BEAD_TYPES.get(k)[1];
      if (row >= 0 && column >= firstColumns[row] && column <= lastColumns[row]) {
        double predecessorScore = recentRows[row % recentRows.length][column - firstColumns[row]];
        if (k >= SIMPLE_TYPE_COUNT && predecessorScore < rowMaxima[row] - BEAM_THRESHOLD) {
          continue;
        }
        double score = predecessorScore + scorer.score(row, i, column, j);
        if (score > best) {
          best = score;
          backpointers[i][j - firstColumns[i]] = k;
        }
      }
    }
    return best;
  }
}
