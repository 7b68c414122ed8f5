package org.tolkmt.api.text;

import java.util.ArrayList;
import java.util.List;

/// A token and the range `[start, end)` that it comes from.
///
/// The range of a source token counts `char`s of the string given to [Tokenizer#tokenize], before
/// normalization. The range of a target token counts hypothesis tokens, until
/// [Tokenizer#detokenize] replaces it with a range of the output text.
///
/// @param text the form that models see, with any spacing or subword markers
/// @param start the first index of the range
/// @param end the end of the range, exclusive
/// @param verbatim whether every [TextStep] must leave the token unchanged
public record Token(String text, int start, int end, boolean verbatim) {
  /// Creates a token that is not verbatim.
  public Token(String text, int start, int end) {
    this(text, start, end, false);
  }

  /// Returns a copy with the text `newText`.
  public Token withText(String newText) {
    return new Token(newText, start, end, verbatim);
  }

  /// Returns a copy with the range `[newStart, newEnd)`.
  public Token withRange(int newStart, int newEnd) {
    return new Token(text, newStart, newEnd, verbatim);
  }

  /// Returns a copy whose `verbatim` flag is `newVerbatim`.
  public Token withVerbatim(boolean newVerbatim) {
    return new Token(text, start, end, newVerbatim);
  }

  /// Returns a new, mutable list in which token `i` has the range `[i, i + 1)`.
  public static List<Token> listOf(List<String> texts) {
    List<Token> tokens = new ArrayList<>(texts.size());
    for (String text : texts) {
      tokens.add(new Token(text, tokens.size(), tokens.size() + 1));
    }
    return tokens;
  }

  /// Returns a new, mutable list of the texts of `tokens`.
  public static List<String> getTexts(List<Token> tokens) {
    List<String> texts = new ArrayList<>(tokens.size());
    for (Token token : tokens) {
      texts.add(token.text);
    }
    return texts;
  }
}
