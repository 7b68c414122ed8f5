package org.tolkmt.pipeline.translate;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.tolkmt.api.search.DecoderInput;
import org.tolkmt.core.corpus.EditDistance;

/// Edits a hypothesis, through its alignment, to meet the forced spans, walls and prefix of an
/// input.
final class ConstraintEnforcer {

  /// A target token and the indices of the source tokens that it is aligned to.
  record Word(String text, List<Integer> sources) {
    /// Returns the source index that determines the token's span, or -1 if it is unaligned.
    int getFirstSource() {
      return sources.isEmpty() ? -1 : sources.getFirst();
    }
  }

  /// A target token with its source span, and its aligned source indices outside forced spans.
  record SpannedWord(String text, int start, int end, boolean isForced, List<Integer> sources) {}

  private final DecoderInput input;
  private final BitSet forced = new BitSet();

  ConstraintEnforcer(DecoderInput input) {
    this.input = input;
    input.forcedSpans().forEach(span -> forced.set(span.start(), span.end()));
  }

  List<SpannedWord> enforce(List<Word> words) {
    return withPrefix(withForcedSpans(words));
  }

  /// Replaces the tokens aligned to each forced span. An unaligned span follows its left neighbor.
  private List<SpannedWord> withForcedSpans(List<Word> words) {
    List<DecoderInput.ForcedSpan> spans =
        input.forcedSpans().stream()
            .sorted(Comparator.comparingInt(DecoderInput.ForcedSpan::start))
            .toList();
    int[] slots = spans.stream().mapToInt(span -> findInsertionIndex(span, words)).toArray();
    for (int k = 1; k < slots.length; k++) {
      int from = spans.get(k - 1).end();
      int to = spans.get(k).start();
      if (input.walls().stream().anyMatch(wall -> from <= wall && wall <= to)) {
        slots[k] = Math.max(slots[k], slots[k - 1]);
      }
    }
    List<SpannedWord> placed = new ArrayList<>();
    for (int at = 0; at <= words.size(); at++) {
      for (int k = 0; k < slots.length; k++) {
        DecoderInput.ForcedSpan span = spans.get(k);
        if (slots[k] == at) {
          span.target()
              .forEach(word ->
                  placed.add(new SpannedWord(word, span.start(), span.end(), true, List.of())));
        }
      }
      if (at < words.size() && forced.cardinality() < input.words().size()) {
        Word word = words.get(at);
        if (word.sources().isEmpty()) {
          placed.add(createUnaligned(word.text(), placed));
        } else if (!forced.get(word.getFirstSource())) {
          placed.add(
              new SpannedWord(
                  word.text(),
                  word.getFirstSource(),
                  word.getFirstSource() + 1,
                  false,
                  word.sources().stream().filter(i -> !forced.get(i)).toList()));
        }
      }
    }
    return placed;
  }

  /// Returns the index in `words` at which `span` is inserted.
  private static int findInsertionIndex(DecoderInput.ForcedSpan span, List<Word> words) {
    int slot = 0;
    int nearestSource = 0;
    for (int at = 0; at < words.size(); at++) {
      int source = words.get(at).getFirstSource();
      if (source >= span.start() && source < span.end()) {
        return at;
      }
      if (source >= nearestSource && source < span.start()) {
        nearestSource = source;
        slot = at + 1;
      }
    }
    return slot;
  }

  /// An unaligned token gets the source index of its predecessor, or the nearest unforced one.
  private SpannedWord createUnaligned(String text, List<SpannedWord> before) {
    int free = forced.previousClearBit(before.isEmpty() ? 0 : before.get(before.size() - 1).start);
    int start = free >= 0 ? free : Math.min(forced.nextClearBit(0), input.words().size() - 1);
    return new SpannedWord(text, start, start + 1, false, List.of());
  }

  /// Replaces the leading tokens that have the minimum edit distance to the prefix.
  private List<SpannedWord> withPrefix(List<SpannedWord> words) {
    List<String> prefix = input.prefix();
    if (prefix.isEmpty()) {
      return words;
    }
    int[] costs =
        EditDistance.computeMatrix(
            prefix.stream().mapToInt(String::hashCode).toArray(),
            words.stream().mapToInt(word -> word.text.hashCode()).toArray())[prefix.size()];
    int replacedCount =
        IntStream.range(0, costs.length)
            .reduce((best, next) -> costs[next] <= costs[best] ? next : best)
            .orElseThrow();
    List<SpannedWord> replaced = new ArrayList<>(words.subList(0, replacedCount));
    List<SpannedWord> result = new ArrayList<>();
    for (String typed : prefix) {
      Optional<SpannedWord> same =
          replaced.stream().filter(word -> word.text.equals(typed)).findFirst();
      same.ifPresent(replaced::remove);
      result.add(same.orElseGet(() -> createUnaligned(typed, result)));
    }
    replaced.stream().filter(word -> word.isForced).forEach(result::add);
    result.addAll(words.subList(replacedCount, words.size()));
    return result;
  }
}
