package org.tolkmt.core.io;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// Formats plain-text tables.
public final class TableFormatter {
  private TableFormatter() {}

  /// Pads each column to the width of its longest cell. All `rows` must have the same size. The
  /// result has no trailing newline.
  public static String formatRows(List<List<String>> rows) {
    int[] widths = new int[rows.get(0).size()];
    Arrays.setAll(
        widths,
        column -> rows.stream().mapToInt(row -> row.get(column).length()).max().orElseThrow());
    return rows.stream()
        .map(row ->
            IntStream.range(0, widths.length)
                .mapToObj(column ->
                    row.get(column) + " ".repeat(widths[column] - row.get(column).length()))
                .collect(Collectors.joining("  "))
                .stripTrailing())
        .collect(Collectors.joining("\n"));
  }
}
