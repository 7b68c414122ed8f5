package org.tolkmt.pipeline.translate;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.tolkmt.api.text.Token;
import org.tolkmt.api.text.Tokenizer;
import org.tolkmt.core.corpus.Placeholders;
import org.tolkmt.pipeline.model.TextProcessor;

/// Tokenizes a text so that no placeholder is split. Each placeholder is masked with [#OBJECT]
/// during tokenization, and comes back as a verbatim token with its spacing markers. All ranges
/// index the original text.
final class MaskedText {
  /// U+FFFC OBJECT REPLACEMENT CHARACTER. It is not reserved: in the input, it is a placeholder.
  static final String OBJECT = "\uFFFC";

  private static final Pattern PLACEHOLDER =
      Pattern.compile(OBJECT + "|" + Placeholders.ANY.pattern());

  private final TextProcessor processor;
  private final String masked;

  /// The matches in the original text, by the offset of their mask in `masked`.
  private final NavigableMap<Integer, MatchResult> placeholders = new TreeMap<>();

  MaskedText(String text, TextProcessor processor) {
    this.processor = processor;
    boolean mayHavePlaceholders =
        text.contains(OBJECT)
            || (processor.tokenizer().acceptsRawText() && Placeholders.mayOccurIn(text));
    masked = mayHavePlaceholders ? mask(text) : text;
  }

  private String mask(String text) {
    StringBuilder result = new StringBuilder();
    Matcher matcher = PLACEHOLDER.matcher(text);
    while (matcher.find()) {
      matcher.appendReplacement(result, OBJECT);
      placeholders.put(result.length() - 1, matcher.toMatchResult());
    }
    return matcher.appendTail(result).toString();
  }

  /// See [Tokenizer#tokenize].
  List<Token> tokenize() {
    return unmaskAll(processor.tokenizer().tokenize(masked, processor.language()));
  }

  /// See [Tokenizer#tokenizeSentences].
  List<List<Token>> tokenizeSentences() {
    return processor.tokenizer().tokenizeSentences(masked, processor.language()).stream()
        .map(this::unmaskAll)
        .toList();
  }

  private List<Token> unmaskAll(List<Token> tokens) {
    return placeholders.isEmpty() ? tokens : tokens.stream().map(this::unmask).toList();
  }

  private Token unmask(Token token) {
    List<MatchResult> matches =
        new ArrayList<>(placeholders.subMap(token.start(), token.end()).values());
    String[] parts = token.text().split(OBJECT, matches.size() + 1);
    StringBuilder text = new StringBuilder(parts[0]);
    for (int i = 1; i < parts.length; i++) {
      text.append(matches.get(i - 1).group()).append(parts[i]);
    }
    return new Token(
        text.toString(),
        getOriginalOffset(token.start()),
        getOriginalOffset(token.end()),
        parts.length > 1);
  }

  private int getOriginalOffset(int offset) {
    Map.Entry<Integer, MatchResult> previous = placeholders.lowerEntry(offset);
    return previous == null ? offset : previous.getValue().end() + offset - previous.getKey() - 1;
  }
}
