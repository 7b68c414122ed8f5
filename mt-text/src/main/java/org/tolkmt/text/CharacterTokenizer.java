package org.tolkmt.text;

import com.google.auto.service.AutoService;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.text.DetokenizedText;
import org.tolkmt.api.text.Token;
import org.tolkmt.api.text.Tokenizer;
import org.tolkmt.core.corpus.WhiteSpace;
import org.tolkmt.core.corpus.WhiteSpaceTokenizer;

/// Splits text into grapheme clusters, with the token `▁` for each run of white space between
/// words.
@AutoService(Tokenizer.class)
public final class CharacterTokenizer extends AbstractComponent implements Tokenizer {
  private static final String SPACE = "▁";

  /// The token for a literal `▁` in the text. It differs from every grapheme cluster.
  private static final String ESCAPED_SPACE = "\\▁";

  /// Within a word, each code point below this one is a grapheme cluster unless a higher one
  /// adjoins it.
  private static final int FIRST_COMBINING = 0x300;

  private static final List<String> SIMPLE =
      IntStream.range(0, FIRST_COMBINING).mapToObj(Character::toString).toList();
  private static final Pattern CLUSTER = Pattern.compile("\\X");
  private static final Tokenizer WORD_TOKENIZER = new WhiteSpaceTokenizer();

  public CharacterTokenizer() {
    super("chars", "one token per character, and ▁ for each space between words");
  }

  @Override
  public List<Token> tokenize(String text, Locale language) {
    List<Token> tokens = new ArrayList<>(text.length());
    for (Token word : WORD_TOKENIZER.tokenize(text, language)) {
      int start = word.start();
      if (!tokens.isEmpty()) {
        tokens.add(new Token(SPACE, tokens.getLast().end(), start));
      }
      for (String cluster : tokenizeToStrings(word.text(), language)) {
        int end = start + unescape(cluster).length();
        tokens.add(new Token(cluster, start, end));
        start = end;
      }
    }
    return tokens;
  }

  @Override
  public List<String> tokenizeToStrings(String text, Locale language) {
    List<String> tokens = new ArrayList<>(text.length());
    for (String word : WhiteSpace.split(text)) {
      if (!tokens.isEmpty()) {
        tokens.add(SPACE);
      }
      if (!addIfSimple(word, tokens)) {
        CLUSTER
            .matcher(word)
            .results()
            .forEach(cluster ->
                tokens.add(cluster.group().equals(SPACE) ? ESCAPED_SPACE : cluster.group()));
      }
    }
    return tokens;
  }

  private static boolean addIfSimple(String word, List<String> tokens) {
    for (int i = 0; i < word.length(); i++) {
      if (word.charAt(i) >= FIRST_COMBINING) {
        tokens.subList(tokens.size() - i, tokens.size()).clear();
        return false;
      }
      tokens.add(SIMPLE.get(word.charAt(i)));
    }
    return true;
  }

  @Override
  public DetokenizedText detokenize(List<Token> tokens) {
    StringBuilder text = new StringBuilder();
    List<Token> outputTokens = new ArrayList<>(tokens.size());
    for (Token token : tokens) {
      int start = text.length();
      text.append(unescape(token.text()));
      outputTokens.add(token.withRange(start, text.length()));
    }
    return new DetokenizedText(text.toString(), outputTokens);
  }

  private static String unescape(String token) {
    return token.equals(SPACE) ? " " : token.equals(ESCAPED_SPACE) ? SPACE : token;
  }
}
