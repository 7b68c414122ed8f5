package org.tolkmt.lm.ngram;

import org.tolkmt.api.text.Vocabulary;

/// A model's word ids: three special tokens, then the vocabulary. No surface form is reserved.
public final class WordIds {
  public static final int START = 0;
  public static final int END = 1;
  public static final int UNKNOWN = 2;
  public static final int FIRST_WORD = 3;

  private WordIds() {}

  public static int of(int vocabularyId) {
    return vocabularyId == Vocabulary.UNKNOWN ? UNKNOWN : FIRST_WORD + vocabularyId;
  }
}
