package org.tolkmt.pipeline.translate;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.tolkmt.api.text.Token;
import org.tolkmt.pipeline.Glossary;
import org.tolkmt.pipeline.model.TextProcessor;

/// A [Glossary] in a model's tokens.
public final class GlossaryIndex {
  /** A term among a sentence's tokens. With no translation, it is copied. */
  public record Match(int start, int end, List<String> translation) {}

  private final TextProcessor source;
  private final Map<List<String>, List<String>> translations = new HashMap<>();
  private int maxTermLength;

  public GlossaryIndex(Glossary glossary, TextProcessor source, TextProcessor target) {
    this.source = source;
    glossary
        .getTerms()
        .forEach((term, translation) ->
            add(source.tokenizeToStrings(term), target.tokenizeToStrings(translation)));
  }

  private void add(List<String> term, List<String> translation) {
    translations.put(term.stream().map(source::stripMarkers).toList(), translation);
    maxTermLength = Math.max(maxTermLength, term.size());
  }

  /// Returns the matches that do not overlap `taken`, longest first and then leftmost, and adds
  /// their token indices to `taken`.
  public List<Match> find(List<Token> tokens, BitSet taken) {
    List<Match> matches = new ArrayList<>();
    List<String> plain =
        maxTermLength == 0
            ? List.of()
            : tokens.stream().map(Token::text).map(source::stripMarkers).toList();
    List<String> lowercase =
        plain.stream().map(token -> token.toLowerCase(source.language())).toList();
    for (int length = Math.min(maxTermLength, tokens.size()); length > 0; length--) {
      for (int start = 0, end = length; end <= tokens.size(); start++, end++) {
        List<String> translation =
            translations.getOrDefault(
                plain.subList(start, end), translations.get(lowercase.subList(start, end)));
        if (translation != null && taken.get(start, end).isEmpty()) {
          taken.set(start, end);
          matches.add(new Match(start, end, translation));
        }
      }
    }
    return matches;
  }
}
