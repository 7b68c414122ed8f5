package org.tolkmt.lm.ngram;

import java.util.List;
import java.util.regex.Pattern;
import org.tolkmt.api.text.Vocabulary;

/// The surface forms of words in ARPA files. A word that matches a special token is escaped with a
/// leading backslash.
public final class ArpaWords {
  /// The special tokens, indexed by word id.
  public static final List<String> SPECIAL_TOKENS = List.of("<s>", "</s>", "<unk>");

  /// The unknown-word token of some toolkits.
  public static final String UPPERCASE_UNKNOWN = "<UNK>";

  /// The prefix of the comment that names a tokenizer other than [ModelVocabulary#WHITE_SPACE].
  public static final String TOKENIZER_COMMENT = "# tokenizer: ";

  private static final Pattern SPECIAL_TOKEN_PATTERN = Pattern.compile("\\\\*+<(/?s|unk|UNK)>");

  private ArpaWords() {}

  public static String format(int id, Vocabulary vocabulary) {
    if (id < WordIds.FIRST_WORD) {
      return SPECIAL_TOKENS.get(id);
    }
    String word = vocabulary.word(id - WordIds.FIRST_WORD);
    return needsEscape(word) ? "\\" + word : word;
  }

  /// Removes the escape from `surfaceForm`, which must not be a special token.
  public static String unescape(String surfaceForm) {
    return needsEscape(surfaceForm) ? surfaceForm.substring(1) : surfaceForm;
  }

  private static boolean needsEscape(String word) {
    return word.endsWith(">") && SPECIAL_TOKEN_PATTERN.matcher(word).matches();
  }
}
