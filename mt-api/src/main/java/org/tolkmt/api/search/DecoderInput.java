package org.tolkmt.api.search;

import java.util.BitSet;
import java.util.List;
import org.tolkmt.api.UsageException;

/// A tokenized sentence, and the constraints on its translation.
///
/// @param words the source tokens
/// @param forcedSpans the spans whose translation is given; they do not overlap
/// @param prefix the target tokens that the translation must start with
/// @param walls the positions that reordering must not cross; a wall at `i` precedes token `i`
public record DecoderInput(
    List<String> words, List<ForcedSpan> forcedSpans, List<String> prefix, List<Integer> walls) {
  /// A source span with a given translation.
  ///
  /// @param start the first source token
  /// @param end the end of the span, exclusive
  /// @param target the target tokens
  public record ForcedSpan(int start, int end, List<String> target) {}

  /// Validates the constraints.
  ///
  /// @throws UsageException if a forced span is empty, out of range or overlaps another, or if
  ///   `words` is empty and `prefix` is not
  public DecoderInput {
    BitSet covered = new BitSet();
    for (ForcedSpan span : forcedSpans) {
      if (span.start < 0 || span.start >= span.end || span.end > words.size()) {
        throw new UsageException(
            "forced span [%d, %d) is empty or out of range: the sentence has %d tokens"
                .formatted(span.start, span.end, words.size()));
      }
      if (!covered.get(span.start, span.end).isEmpty()) {
        throw new UsageException(
            "forced span [%d, %d) overlaps another forced span".formatted(span.start, span.end));
      }
      covered.set(span.start, span.end);
    }
    if (words.isEmpty() && !prefix.isEmpty()) {
      throw new UsageException("a target prefix requires a non-blank source sentence");
    }
  }

  /// Returns the unconstrained input with the source tokens `words`.
  public static DecoderInput of(List<String> words) {
    return new DecoderInput(words, List.of(), List.of(), List.of());
  }
}
