package org.tolkmt.pipeline.translate;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.search.Hypothesis;

/// Combines the n-best lists of the sentences of a line into one n-best list.
final class NBestCombiner {
  private NBestCombiner() {}

  /// `score` is the model's score, or the rescorer's if there is one.
  record Ranked(Hypothesis hypothesis, double score) {}

  /** A pick for each sentence so far, last first, so that longer choices can share shorter ones. */
  private static final class Choice {
    final @Nullable Choice earlier;
    final Ranked last;
    final double score;

    Choice(@Nullable Choice earlier, Ranked last) {
      this.earlier = earlier;
      this.last = last;
      score = (earlier == null ? 0 : earlier.score) + last.score;
    }

    List<Hypothesis> toList() {
      List<Hypothesis> picks = new ArrayList<>();
      for (Choice choice = this; choice != null; choice = choice.earlier) {
        picks.add(choice.last.hypothesis);
      }
      Collections.reverse(picks);
      return picks;
    }
  }

  /** At most {@code n} combinations, best first, given each sentence's hypotheses, best first. */
  static List<List<Hypothesis>> combine(List<List<Ranked>> sentences, int n) {
    List<Choice> best = sentences.get(0).stream().map(first -> new Choice(null, first)).toList();
    for (List<Ranked> hypotheses : sentences.subList(1, sentences.size())) {
      List<Choice> longer = new ArrayList<>();
      for (int i = 0; i < best.size(); i++) {
        // (i + 1)(j + 1) combinations are at least as good as that of i and j.
        for (int j = 0; j < hypotheses.size() && j < n / (i + 1); j++) {
          longer.add(new Choice(best.get(i), hypotheses.get(j)));
        }
      }
      longer.sort((a, b) -> Double.compare(b.score, a.score));
      best = longer.subList(0, Math.min(n, longer.size()));
    }
    return best.stream().map(Choice::toList).toList();
  }
}
