package org.tolkmt.text;

import java.util.ArrayList;
import java.util.List;
import org.tolkmt.api.text.TextStep;
import org.tolkmt.api.text.Token;

/// A transform that splits each word independently of its context.
interface SubwordTransform extends TextStep.Transform {
  /// Appends the subwords of `word` to `subwords`.
  void split(String word, List<String> subwords);

  @Override
  default List<Token> apply(List<Token> tokens) {
    List<Token> result = new ArrayList<>();
    for (Token token : tokens) {
      List<String> word = List.of(token.text());
      for (String subword : token.verbatim() ? word : applyToStrings(word)) {
        result.add(token.withText(subword));
      }
    }
    return result;
  }

  @Override
  default List<String> applyToStrings(List<String> tokens) {
    List<String> subwords = new ArrayList<>();
    for (String token : tokens) {
      split(token, subwords);
    }
    return subwords;
  }
}
