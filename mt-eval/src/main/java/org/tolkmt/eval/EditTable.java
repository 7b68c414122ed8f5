package org.tolkmt.eval;

import java.util.BitSet;
import java.util.stream.IntStream;

/// The Levenshtein table of a hypothesis and a reference, restricted to a band around the diagonal.
final class EditTable {
  private static final int BEAM = 25;
  private static final int INFINITY = Integer.MAX_VALUE / 2;

  /// For each reference position, the last hypothesis position aligned at or before it, or -1.
  final int[] alignedPositions;

  final BitSet hypothesisErrors = new BitSet();
  final BitSet referenceErrors = new BitSet();

  private final long[] words;
  private final long[] reference;
  private final double slope;
  private final int beam;

  /// Row `i` holds the distances for the first `i` hypothesis words, from the band's first column.
  private final int[][] rows;

  EditTable(long[] words, long[] reference) {
    this.words = words;
    this.reference = reference;
    slope = words.length == 0 ? 1 : (double) reference.length / words.length;
    beam = slope / 2 > BEAM ? (int) Math.ceil(slope / 2 + BEAM) : BEAM;
    rows = new int[words.length + 1][];
    rows[0] = IntStream.rangeClosed(0, reference.length).toArray();
    for (int i = 1; i <= words.length; i++) {
      rows[i] = computeRow(rows[i - 1], i, words[i - 1]);
    }
    alignedPositions = new int[reference.length];
    traceBack();
  }

  int getDistance() {
    return getCell(rows[words.length], words.length, reference.length);
  }

  /// Returns the edit distance of `reordered`, whose first `unchanged` words equal the original's.
  int computeDistance(long[] reordered, int unchanged) {
    int[] row = rows[unchanged];
    for (int i = unchanged + 1; i <= reordered.length; i++) {
      row = computeRow(row, i, reordered[i - 1]);
    }
    return getCell(row, words.length, reference.length);
  }

  private int getFirstColumn(int i) {
    return i == 0 ? 0 : Math.max(0, (int) (i * slope) - beam);
  }

  private int getCell(int[] row, int i, int j) {
    return getOrInfinity(row, j - getFirstColumn(i));
  }

  private static int getOrInfinity(int[] row, int index) {
    return index >= 0 && index < row.length ? row[index] : INFINITY;
  }

  private int[] computeRow(int[] above, int i, long word) {
    int first = getFirstColumn(i);
    int end =
        i == words.length
            ? reference.length + 1
            : Math.min(reference.length + 1, (int) (i * slope) + beam);
    int offset = first - getFirstColumn(i - 1);
    int[] row = new int[end - first];
    int left = INFINITY;
    int diagonal = getOrInfinity(above, offset - 1);
    for (int k = 0; k < row.length; k++) {
      int up = getOrInfinity(above, offset + k);
      int substitutionCost = first + k > 0 && word == reference[first + k - 1] ? 0 : 1;
      left = Math.min(diagonal + substitutionCost, Math.min(up, left) + 1);
      row[k] = left;
      diagonal = up;
    }
    return row;
  }

  /// Derives the alignment and the error sets. Ties prefer a match or substitution, then the
  /// deletion of a hypothesis word.
  private void traceBack() {
    for (int i = words.length, j = reference.length; i > 0 || j > 0; ) {
      int cost = getCell(rows[i], i, j);
      boolean differ = i == 0 || j == 0 || words[i - 1] != reference[j - 1];
      boolean diagonal =
          i > 0 && j > 0 && cost == getCell(rows[i - 1], i - 1, j - 1) + (differ ? 1 : 0);
      boolean up = !diagonal && i > 0 && cost == getCell(rows[i - 1], i - 1, j) + 1;
      if (!up) {
        alignedPositions[--j] = i - 1;
        referenceErrors.set(j, differ || !diagonal);
      }
      if (up || diagonal) {
        hypothesisErrors.set(--i, differ || up);
      }
    }
  }
}
