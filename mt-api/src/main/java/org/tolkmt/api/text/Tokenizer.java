package org.tolkmt.api.text;

import java.util.List;
import java.util.Locale;
import org.tolkmt.api.Component;

/// Splits raw text into tokens, and joins tokens into text.
public interface Tokenizer extends Component {
  /// Returns the tokens of `text`. None is empty or contains a space, a tab or a line feed. Their
  /// ranges index `text` as given; they are non-empty, ascending and disjoint.
  List<Token> tokenize(String text, Locale language);

  /// Returns the texts of [#tokenize]. Override it to skip the offsets when processing a corpus.
  default List<String> tokenizeToStrings(String text, Locale language) {
    return Token.getTexts(tokenize(text, language));
  }

  /// Returns the tokens of each sentence of `line`, with ranges that index `line`. There is at
  /// least one sentence, which may be empty.
  default List<List<Token>> tokenizeSentences(String line, Locale language) {
    return List.of(tokenize(line, language));
  }

  /// Whether [#tokenize] only splits at ASCII white space, which callers can do faster on bytes.
  default boolean splitsAtWhiteSpace() {
    return false;
  }

  /// Whether the input is raw text. If not, the input is already tokenized: it is neither
  /// normalized nor recased, and BLEU is tuned on the given tokens.
  default boolean acceptsRawText() {
    return true;
  }

  /// Whether [#detokenize] attaches a token that carries the join marker to its neighbor, and
  /// removes the marker.
  default boolean supportsJoinMarker() {
    return false;
  }

  /// Joins `tokens`, which need not come from one call of [#tokenize]. Their ranges are ignored.
  DetokenizedText detokenize(List<Token> tokens);

  /// Returns the text of [#detokenize], for tokens without ranges.
  default String detokenizeStrings(List<String> tokens) {
    return detokenize(Token.listOf(tokens)).text();
  }

  /// Returns the locale for `language`. A name that is not a language tag gets no special rules.
  static Locale locale(String language) {
    return Locale.forLanguageTag(language.replace('_', '-'));
  }
}
