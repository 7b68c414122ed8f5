package org.tolkmt.neural;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import org.tolkmt.neural.network.NetworkVocabulary;

/**
 * A translation's attention as text: a column for each source token, and a row for each target
 * token.
 */
final class AttentionHeatmap {
  private static final String SHADES = "·░▒▓█";
  private static final String END_LABEL = "(end)";

  private AttentionHeatmap() {}

  static List<String> render(List<String> source, List<String> target, BeamEntry hypothesis) {
    List<String> lines = new ArrayList<>();
    boolean hasAttention = hypothesis.attention().length > 0;
    for (int column = 0; hasAttention && column <= source.size(); column++) {
      lines.add(
          "│ ".repeat(column) + "┌ " + (column < source.size() ? source.get(column) : END_LABEL));
    }
    if (!hasAttention) {
      lines.add("This network has no attention: it sees one summary of the source.");
    }
    float previousLogProbability = 0;
    Iterator<String> words = target.iterator();
    for (BeamEntry step : hypothesis.getPath()) {
      StringBuilder row = new StringBuilder();
      for (float weight : step.attention()) {
        char shade =
            SHADES.charAt((int) Math.min(SHADES.length() - 1, weight * SHADES.length() + 0.5f));
        row.append(shade).append(shade == SHADES.charAt(0) ? ' ' : shade);
      }
      lines.add(
          String.format(
              Locale.ROOT,
              "%s %3.0f%%  %s",
              row,
              100 * Math.exp(step.logProbability() - previousLogProbability),
              step.symbol() == NetworkVocabulary.END ? END_LABEL : words.next()));
      previousLogProbability = step.logProbability();
    }
    return lines;
  }
}
