package org.tolkmt.core.corpus;

import java.util.Arrays;

/// The Levenshtein distance between sequences.
public final class EditDistance {
  private EditDistance() {}

  /// Returns the matrix whose element `[i][j]` is the distance between the first i items of `first`
  /// and the first j items of `second`.
  public static int[][] computeMatrix(int[] first, int[] second) {
    int[][] table = new int[first.length + 1][second.length + 1];
    Arrays.setAll(table[0], j -> j);
    for (int i = 1; i <= first.length; i++) {
      int[] previousRow = table[i - 1];
      int[] row = table[i];
      row[0] = i;
      for (int j = 1; j <= second.length; j++) {
        row[j] =
            Math.min(
                previousRow[j - 1] + (first[i - 1] == second[j - 1] ? 0 : 1),
                Math.min(previousRow[j], row[j - 1]) + 1);
      }
    }
    return table;
  }

  /// Returns the fuzzy-match score, 1 − distance / max length. At least one sequence must be
  /// non-empty.
  public static float computeSimilarity(int[] first, int[] second) {
    int maxLength = Math.max(first.length, second.length);
    return (float) (maxLength - computeMatrix(first, second)[first.length][second.length])
        / maxLength;
  }
}
