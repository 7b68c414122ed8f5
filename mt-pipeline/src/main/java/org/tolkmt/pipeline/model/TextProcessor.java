package org.tolkmt.pipeline.model;

import java.util.List;
import java.util.Locale;
import org.tolkmt.api.text.TextStep;
import org.tolkmt.api.text.Token;
import org.tolkmt.api.text.Tokenizer;

/// Converts between the raw text of one language and the tokens that the decoder sees.
public record TextProcessor(Tokenizer tokenizer, Locale language, List<TextStep.Transform> steps) {
  /// Returns the language tag; empty if the language is unknown, as in an imported model.
  public String getLanguageTag() {
    return language.getLanguage().isEmpty() ? "" : language.toLanguageTag();
  }

  public List<String> tokenizeToStrings(String text) {
    return tokenizer.tokenizeToStrings(text, language);
  }

  /// Returns a processor without the steps that reorder tokens.
  public TextProcessor withoutReordering() {
    return new TextProcessor(
        tokenizer, language, steps.stream().filter(step -> !step.reorders()).toList());
  }

  /// Tokenizes `sentence` and applies the steps.
  public List<String> prepare(String sentence) {
    return applyToStrings(tokenizeToStrings(sentence));
  }

  public List<String> applyToStrings(List<String> tokens) {
    return Token.getTexts(apply(Token.listOf(tokens)));
  }

  public List<Token> apply(List<Token> tokens) {
    List<Token> result = tokens;
    for (TextStep.Transform step : steps) {
      result = step.apply(result);
    }
    return result;
  }

  /// Undoes the steps on `tokens`. `source` is the source sentence before any step.
  public List<Token> invert(List<Token> tokens, List<Token> source) {
    List<Token> result = tokens;
    for (TextStep.Transform step : steps.reversed()) {
      result = step.invert(result, source);
    }
    return result;
  }

  /// Returns `token` without its spacing markers.
  public String stripMarkers(String token) {
    return tokenizer.detokenizeStrings(List.of(token));
  }
}
