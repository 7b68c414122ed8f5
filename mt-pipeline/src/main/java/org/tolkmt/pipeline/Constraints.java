package org.tolkmt.pipeline;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Immutable constraints on the translation of a line. Offsets are `char` indices into the line, as
/// for [String#substring(int, int)], and must be at token boundaries.
///
/// ```java
/// Constraints.NONE.translate(4, 8, "bank").copy(13, 20).prefix("The")
/// ```
public final class Constraints {
  /// The empty set of constraints.
  public static final Constraints NONE = new Constraints(List.of(), "");

  private final List<Span> spans;
  private final String prefix;

  /// A constrained range of the line.
  ///
  /// @param start the first `char` index
  /// @param end the end, exclusive
  /// @param translation the required translation, or null if the range is copied
  public record Span(int start, int end, @Nullable String translation) {}

  private Constraints(List<Span> spans, String prefix) {
    this.spans = spans;
    this.prefix = prefix;
  }

  /// Returns a copy that forces `translation` for the range `[start, end)`. The translation is
  /// capitalized if it starts the output sentence.
  public Constraints translate(int start, int end, String translation) {
    return with(new Span(start, end, translation));
  }

  /// Returns a copy that forces the tokens in `[start, end)` to be copied to the output. Only the
  /// normalization of the tokenizer applies: a run of white space becomes one space, for example.
  public Constraints copy(int start, int end) {
    return with(new Span(start, end, null));
  }

  /// Returns a copy that forces the translation to start with `text`, which must end at a word
  /// boundary.
  public Constraints prefix(String text) {
    return new Constraints(spans, text);
  }

  private Constraints with(Span span) {
    return new Constraints(Stream.concat(spans.stream(), Stream.of(span)).toList(), prefix);
  }

  /// Returns the constrained ranges, in the order in which they were added.
  public List<Span> getSpans() {
    return spans;
  }

  /// Returns the text that the translation must begin with; empty if there is none.
  public String getPrefix() {
    return prefix;
  }
}
