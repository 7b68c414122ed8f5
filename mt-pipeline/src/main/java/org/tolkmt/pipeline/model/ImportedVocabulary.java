package org.tolkmt.pipeline.model;

import org.tolkmt.api.text.Vocabulary;

/** An imported model's vocabulary, whose ids follow the order of the lines in its text tables. */
record ImportedVocabulary(Vocabulary words) implements Vocabulary {
  @Override
  public int size() {
    return words.size();
  }

  @Override
  public int id(String word) {
    return words.id(word);
  }

  @Override
  public String word(int id) {
    return words.word(id);
  }

  @Override
  public boolean isFrequencyOrdered() {
    return false;
  }
}
