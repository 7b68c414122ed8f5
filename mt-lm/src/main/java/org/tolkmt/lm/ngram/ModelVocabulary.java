package org.tolkmt.lm.ngram;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.tolkmt.api.text.Vocabulary;
import org.tolkmt.core.corpus.MappedVocabulary;
import org.tolkmt.core.store.SectionFile;
import org.tolkmt.core.store.SectionWriter;

/// The vocabulary and the tokenizer of a model.
///
/// @param words the vocabulary, whose ids are offset by [WordIds#FIRST_WORD]
/// @param tokenizer the spec of the tokenizer that the model was trained with
public record ModelVocabulary(Vocabulary words, String tokenizer) {
  private static final int WORDS = 0;
  private static final int TOKENIZER = WORDS + MappedVocabulary.SECTION_COUNT;

  public static final String WHITE_SPACE = "none";

  /// Returns the number of word ids, including the special tokens.
  public int size() {
    return WordIds.FIRST_WORD + words.size();
  }

  public void write(SectionWriter out) {
    byte[] spec = tokenizer.getBytes(UTF_8);
    MappedVocabulary.write(words, out);
    out.putBytes(spec, 0, spec.length).endSection();
  }

  public static ModelVocabulary read(SectionFile file, int firstIndex) {
    return new ModelVocabulary(
        new MappedVocabulary(file, firstIndex + WORDS),
        file.getSection(firstIndex + TOKENIZER).toText());
  }
}
