package org.tolkmt.pipeline.translate;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.stream.Collectors;
import org.tolkmt.api.text.Piece;
import org.tolkmt.core.corpus.Placeholders;

/// The paired HTML or XML tags of a line, as [Piece]s. An unpaired tag remains a placeholder.
public record InlineTags(List<Piece> pieces, Map<Piece, String> spellings) {
  /// Returns empty if `line` has no tag pair.
  public static Optional<InlineTags> of(String line) {
    if (!line.contains("</")) {
      return Optional.empty();
    }
    List<MatchResult> tags = Placeholders.TAG.matcher(line).results().toList();
    Map<Integer, Piece> paired = new TreeMap<>();
    Deque<Integer> open = new ArrayDeque<>();
    Map<String, Integer> waiting = new HashMap<>();
    for (int k = 0; k < tags.size(); k++) {
      String name = getTagName(tags.get(k));
      if (tags.get(k).group(1).isEmpty() && tags.get(k).group(3).isEmpty()) {
        open.push(k);
        waiting.merge(name, 1, Integer::sum);
      } else if (!tags.get(k).group(1).isEmpty() && waiting.getOrDefault(name, 0) > 0) {
        int start;
        do {
          start = open.pop();
          waiting.merge(getTagName(tags.get(start)), -1, Integer::sum);
        } while (!getTagName(tags.get(start)).equals(name));
        paired.put(start, new Piece.Open(start));
        paired.put(k, new Piece.Close(start));
      }
    }
    InlineTags found = new InlineTags(new ArrayList<>(), new HashMap<>());
    int done = 0;
    for (Map.Entry<Integer, Piece> tag : paired.entrySet()) {
      found.pieces.addAll(
          List.of(
              new Piece.Text(line.substring(done, tags.get(tag.getKey()).start())),
              tag.getValue()));
      found.spellings.put(tag.getValue(), tags.get(tag.getKey()).group());
      done = tags.get(tag.getKey()).end();
    }
    found.pieces.add(new Piece.Text(line.substring(done)));
    return paired.isEmpty() ? Optional.empty() : Optional.of(found);
  }

  private static String getTagName(MatchResult tag) {
    return tag.group(2).toLowerCase(Locale.ROOT);
  }

  String format(List<Piece> translated) {
    return translated.stream()
        .map(piece -> piece instanceof Piece.Text words ? words.text() : spellings.get(piece))
        .collect(Collectors.joining());
  }
}
