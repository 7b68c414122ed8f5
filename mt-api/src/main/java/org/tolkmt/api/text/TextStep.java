package org.tolkmt.api.text;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.tolkmt.api.Component;
import org.tolkmt.api.Context;

/// A trainable, reversible transformation of tokenized text in one language, such as truecasing.
public interface TextStep extends Component {
  /// Trains on `corpus`, and writes the result to `directory`, which is empty.
  void train(Corpus corpus, Locale language, Path directory, Context context) throws IOException;

  /// Loads the files that [#train] wrote. The result is valid until `arena` closes.
  Transform load(Path directory, Locale language, Arena arena) throws IOException;

  /// Whether this step works on the output of `tokenizer`. If not, it is dropped from the default
  /// steps of an engine or a preset. Steps that the user names always run.
  default boolean appliesTo(Tokenizer tokenizer) {
    return true;
  }

  /// A trained step. It is thread-safe, does not modify its arguments, and passes each
  /// [verbatim][Token#verbatim] token through unchanged.
  interface Transform {
    /// Prepares a sentence for training or decoding. A subword has the range of its word.
    List<Token> apply(List<Token> tokens);

    /// Returns the texts of [#apply], for tokens that are not verbatim. Override it to skip the
    /// offsets when processing a corpus.
    default List<String> applyToStrings(List<String> tokens) {
      return Token.getTexts(apply(Token.listOf(tokens)));
    }

    /// Inverts [#apply] on the decoder's output. A word that is joined from subwords spans their
    /// ranges. `source` is the source sentence before any step.
    List<Token> invert(List<Token> tokens, List<Token> source);

    /// Whether [#apply] permutes tokens. If so, the step is skipped for sentences with markup,
    /// placeholders, glossary terms or constraints, whose spans must stay contiguous.
    default boolean reorders() {
      return false;
    }
  }
}
