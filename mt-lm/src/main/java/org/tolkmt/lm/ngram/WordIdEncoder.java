package org.tolkmt.lm.ngram;

import static java.nio.charset.StandardCharsets.UTF_8;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import java.util.Locale;
import org.tolkmt.api.text.Tokenizer;
import org.tolkmt.core.corpus.VocabularyBuilder;
import org.tolkmt.core.corpus.WhiteSpace;

/// Tokenizes lines into word ids, assigned in order of first occurrence. With a whitespace
/// tokenizer, only new words are allocated as strings. Not thread-safe.
public final class WordIdEncoder {
  private final Tokenizer tokenizer;
  private final ByteStrings surfaceForms = new ByteStrings();
  private final VocabularyBuilder builder = new VocabularyBuilder();
  private final IntArrayList bounds = new IntArrayList();
  private final List<String> words = builder.getWords();

  public WordIdEncoder(Tokenizer tokenizer) {
    this.tokenizer = tokenizer;
  }

  /// Returns the words seen so far, indexed by id.
  public List<String> words() {
    return words;
  }

  /// Appends the ids of the tokens of `line` to `out`.
  public void encode(String line, IntArrayList out) {
    if (tokenizer.splitsAtWhiteSpace()) {
      split(line.getBytes(UTF_8), out);
      return;
    }
    for (String word : tokenizer.tokenizeToStrings(line, Locale.ROOT)) {
      out.add(builder.add(word, 0));
    }
  }

  private void split(byte[] line, IntArrayList out) {
    WhiteSpace.findWords(line, bounds);
    for (int k = 0; k < bounds.size(); k += 2) {
      int id = surfaceForms.intern(line, bounds.getInt(k), bounds.getInt(k + 1));
      if (id == words.size()) {
        builder.add(
            new String(line, bounds.getInt(k), bounds.getInt(k + 1) - bounds.getInt(k), UTF_8), 0);
      }
      out.add(id);
    }
  }
}
