package org.tolkmt.align;

import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.tolkmt.api.align.Link;

/// Counts the links between source and target words. Ignores tokens that do not start with a letter
/// or digit.
public final class BilingualDictionary {
  private final Map<String, Object2IntOpenHashMap<String>> counts = new HashMap<>();

  /// A word pair with its link count and its relative frequency p(target | source).
  public record Entry(String source, String target, double probability, int count) {}

  public void add(List<String> source, List<String> target, int[] links) {
    for (int link : links) {
      String sourceWord = source.get(Link.source(link));
      String targetWord = target.get(Link.target(link));
      if (Character.isLetterOrDigit(sourceWord.codePointAt(0))
          && Character.isLetterOrDigit(targetWord.codePointAt(0))) {
        counts
            .computeIfAbsent(sourceWord, word -> new Object2IntOpenHashMap<>(2))
            .addTo(targetWord, 1);
      }
    }
  }

  /// Returns the entries sorted by source word, then by descending probability.
  public Stream<Entry> streamEntries() {
    return counts.entrySet().stream()
        .sorted(Map.Entry.comparingByKey())
        .flatMap(row -> {
          double total = row.getValue().values().intStream().sum();
          return row.getValue().object2IntEntrySet().stream()
              .map(cell ->
                  new Entry(
                      row.getKey(), cell.getKey(), cell.getIntValue() / total, cell.getIntValue()))
              .sorted(
                  Comparator.comparingInt(Entry::count).reversed().thenComparing(Entry::target));
        });
  }
}
