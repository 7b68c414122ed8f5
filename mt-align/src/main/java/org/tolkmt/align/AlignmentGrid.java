package org.tolkmt.align;

import java.util.Arrays;
import java.util.List;
import org.tolkmt.api.align.Link;

/// Renders the alignment matrix of a sentence pair, with a row per source word and a column per
/// target word.
public final class AlignmentGrid {
  private static final int CELL_SIZE = 22;
  private static final int CHARACTER_WIDTH = 8;

  private final List<String> source;
  private final List<String> target;
  private final int[] links;

  /// `links` holds packed [Link]s in ascending order.
  public AlignmentGrid(List<String> source, List<String> target, int[] links) {
    this.source = source.stream().map(AlignmentGrid::replaceControlCharacters).toList();
    this.target = target.stream().map(AlignmentGrid::replaceControlCharacters).toList();
    this.links = links;
  }

  /// Control characters are interpreted by terminals, and are illegal in XML.
  private static String replaceControlCharacters(String word) {
    return word.replaceAll("[\\p{Cc}\\x{fffe}\\x{ffff}]", "\ufffd");
  }

  private boolean isAligned(int i, int j) {
    return Arrays.binarySearch(links, Link.of(i, j)) >= 0;
  }

  /// Renders the matrix as text. Labels follow the cells, so column alignment does not depend on
  /// character width.
  public String toText() {
    StringBuilder text = new StringBuilder();
    for (int j = 0; j < target.size(); j++) {
      text.append("│ ".repeat(j)).append("┌ ").append(target.get(j)).append('\n');
    }
    for (int i = 0; i < source.size(); i++) {
      for (int j = 0; j < target.size(); j++) {
        text.append(isAligned(i, j) ? "■ " : "· ");
      }
      text.append(source.get(i)).append('\n');
    }
    return text.toString();
  }

  public String toSvg() {
    int left = computeMargin(source);
    int top = computeMargin(target);
    StringBuilder svg =
        new StringBuilder(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" font-family=\"sans-serif\" font-size=\"13\" width=\"");
    svg.append(left + CELL_SIZE * target.size() + 1)
        .append("\" height=\"")
        .append(top + CELL_SIZE * source.size() + 1)
        .append("\">\n<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n");
    for (int j = 0; j < target.size(); j++) {
      svg.append(
          formatLabel(
              "transform=\"translate("
                  + (left + CELL_SIZE * j + 15)
                  + " "
                  + (top - 5)
                  + ") rotate(-90)\"",
              target.get(j)));
    }
    for (int i = 0; i < source.size(); i++) {
      svg.append(
          formatLabel(
              "text-anchor=\"end\" x=\""
                  + (left - 5)
                  + "\" y=\""
                  + (top + CELL_SIZE * i + 15)
                  + "\"",
              source.get(i)));
      for (int j = 0; j < target.size(); j++) {
        svg.append(
            "<rect x=\""
                + (left + CELL_SIZE * j)
                + "\" y=\""
                + (top + CELL_SIZE * i)
                + "\" width=\""
                + CELL_SIZE
                + "\" height=\""
                + CELL_SIZE
                + "\" stroke=\"#ccc\" fill=\""
                + (isAligned(i, j) ? "#1f6fb2" : "none")
                + "\"/>\n");
      }
    }
    return svg.append("</svg>\n").toString();
  }

  private static int computeMargin(List<String> words) {
    return CELL_SIZE + CHARACTER_WIDTH * words.stream().mapToInt(String::length).max().orElse(0);
  }

  private static String formatLabel(String attributes, String word) {
    return "<text "
        + attributes
        + ">"
        + word.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
        + "</text>\n";
  }
}
