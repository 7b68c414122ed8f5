package org.tolkmt.core.corpus;

import com.google.auto.service.AutoService;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.text.DetokenizedText;
import org.tolkmt.api.text.Token;
import org.tolkmt.api.text.Tokenizer;

/// The tokenizer for pre-tokenized text.
@AutoService(Tokenizer.class)
public final class WhiteSpaceTokenizer extends AbstractComponent implements Tokenizer {
  public WhiteSpaceTokenizer() {
    super("none", "for pre-tokenized text; splits at white space only");
  }

  @Override
  public boolean acceptsRawText() {
    return false;
  }

  @Override
  public List<Token> tokenize(String text, Locale language) {
    List<Token> tokens = new ArrayList<>();
    int end = 0;
    for (String word : WhiteSpace.split(text)) {
      // Only white space lies between end and the first character of word.
      int start = text.indexOf(word.charAt(0), end);
      end = start + word.length();
      tokens.add(new Token(word, start, end));
    }
    return tokens;
  }

  @Override
  public List<String> tokenizeToStrings(String text, Locale language) {
    return WhiteSpace.split(text);
  }

  @Override
  public DetokenizedText detokenize(List<Token> tokens) {
    List<Token> outputTokens = new ArrayList<>(tokens.size());
    for (Token token : tokens) {
      int start = outputTokens.isEmpty() ? 0 : outputTokens.getLast().end() + 1;
      outputTokens.add(token.withRange(start, start + token.text().length()));
    }
    return new DetokenizedText(detokenizeStrings(Token.getTexts(tokens)), outputTokens);
  }

  @Override
  public String detokenizeStrings(List<String> tokens) {
    return String.join(" ", tokens);
  }

  @Override
  public boolean splitsAtWhiteSpace() {
    return true;
  }
}
