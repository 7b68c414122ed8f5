package org.tolkmt.text;

import com.google.auto.service.AutoService;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.text.DetokenizedText;
import org.tolkmt.api.text.Token;
import org.tolkmt.api.text.Tokenizer;
import org.tolkmt.core.corpus.WhiteSpace;

/// The tokenizer for raw text in any script. Detokenization restores the text, except for NFC and
/// white space normalization.
@AutoService(Tokenizer.class)
public final class StandardTokenizer extends AbstractComponent implements Tokenizer {
  /// U+FFFC, which represents an inline object such as a placeholder or a line break.
  private static final String OBJECT_REPLACEMENT = "\uFFFC";

  private final WordBreaker words = new WordBreaker();

  public StandardTokenizer() {
    super("standard", "splits at Unicode word boundaries; detokenization restores the spacing");
  }

  @Override
  public boolean supportsJoinMarker() {
    return true;
  }

  @Override
  public List<Token> tokenize(String text, Locale language) {
    NormalizedText normalized = new NormalizedText(text);
    return tokenizeSentence(normalized.getText(), 0, normalized, language);
  }

  @Override
  public List<String> tokenizeToStrings(String text, Locale language) {
    BitSet afterSpace = new BitSet();
    return Spacing.mark(
        splitWords(NormalizedText.normalize(text), language, afterSpace), afterSpace, false);
  }

  @Override
  public List<List<Token>> tokenizeSentences(String line, Locale language) {
    NormalizedText normalized = new NormalizedText(line);
    List<List<Token>> sentences = new ArrayList<>();
    int start = 0;
    for (String sentence : SentenceBreaker.split(normalized.getText())) {
      sentences.add(tokenizeSentence(sentence, start, normalized, language));
      start += sentence.length();
    }
    return sentences;
  }

  /// Tokenizes `sentence`, which occurs at `sentenceStart` in `line`.
  private List<Token> tokenizeSentence(
      String sentence, int sentenceStart, NormalizedText line, Locale language) {
    String text = line.getText();
    BitSet afterSpace = new BitSet();
    List<String> unmarked = splitWords(sentence, language, afterSpace);
    // An object that directly follows the previous sentence, as in "Stop.<br>", stays attached.
    boolean startsJoined =
        sentenceStart > 0
            && sentence.startsWith(OBJECT_REPLACEMENT)
            && !Character.isWhitespace(text.charAt(sentenceStart - 1));
    List<String> marked = Spacing.mark(unmarked, afterSpace, startsJoined);
    List<Token> tokens = new ArrayList<>(marked.size());
    for (int i = 0, start = sentenceStart; i < marked.size(); i++) {
      while (isSpace(text.charAt(start))) {
        start++;
      }
      int end = start + unmarked.get(i).length();
      tokens.add(
          new Token(marked.get(i), line.getOriginalOffset(start), line.getOriginalOffset(end)));
      start = end;
    }
    return tokens;
  }

  /// Returns the tokens without markers, and sets the index of each that follows white space in
  /// `afterSpace`.
  private List<String> splitWords(String normalized, Locale language, BitSet afterSpace) {
    List<String> tokens = new ArrayList<>();
    for (String chunk : WhiteSpace.split(normalized, StandardTokenizer::isSpace)) {
      afterSpace.set(tokens.size());
      words.split(chunk, language, tokens);
    }
    return tokens;
  }

  /// Treats the byte order mark as white space, because it occurs inside concatenated files.
  private static boolean isSpace(int c) {
    return WhiteSpace.isUnicodeSpace(c) || c == 0xfeff;
  }

  @Override
  public DetokenizedText detokenize(List<Token> tokens) {
    return Spacing.detokenize(tokens);
  }

  @Override
  public String detokenizeStrings(List<String> tokens) {
    return Spacing.detokenizeStrings(tokens);
  }
}
