package org.tolkmt.server;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.tolkmt.pipeline.Translation;

/// A text split into lines to translate. The whitespace around the lines is preserved.
final class PlainText {
  private static final Pattern LINE = Pattern.compile("(?U)\\S(?:\\V*\\S)?");

  private final String text;
  private final List<MatchResult> lines;

  /// The text and score of a translation. Only these are retained, to limit the memory of long
  /// requests.
  record Candidate(String text, double score) {
    static List<Candidate> of(List<Translation> translations) {
      return translations.stream().map(each -> new Candidate(each.text(), each.score())).toList();
    }
  }

  PlainText(String text) {
    this.text = text;
    lines = LINE.matcher(text).results().toList();
  }

  List<String> getLines() {
    return lines.stream().map(MatchResult::group).toList();
  }

  /** The text with a replacement for each line. */
  private String replaceLines(List<String> replacements) {
    StringBuilder result = new StringBuilder();
    int position = 0;
    for (int k = 0; k < lines.size(); k++) {
      result.append(text, position, lines.get(k).start()).append(replacements.get(k));
      position = lines.get(k).end();
    }
    return result.append(text, position, text.length()).toString();
  }

  /// Returns up to `count` translations of the whole text, best first. Each alternative differs
  /// from the best in exactly one line.
  ///
  /// @param lineCandidates the n-best list of each line, in line order
  List<String> combineNBest(Iterator<List<Candidate>> lineCandidates, int count) {
    List<List<Candidate>> candidates = lines.stream().map(line -> lineCandidates.next()).toList();
    record Change(int line, String text, double loss) {}
    List<Change> changes = new ArrayList<>();
    for (int line = 0; line < candidates.size(); line++) {
      List<Candidate> ranked = candidates.get(line);
      for (Candidate other : ranked.subList(1, ranked.size())) {
        changes.add(new Change(line, other.text(), ranked.get(0).score() - other.score()));
      }
    }
    changes.sort(Comparator.comparingDouble(Change::loss));
    List<String> first = candidates.stream().map(ranked -> ranked.get(0).text()).toList();
    List<String> texts = new ArrayList<>(List.of(replaceLines(first)));
    for (Change change : changes.subList(0, Math.min(count - 1, changes.size()))) {
      List<String> changed = new ArrayList<>(first);
      changed.set(change.line, change.text);
      texts.add(replaceLines(changed));
    }
    return texts;
  }
}
