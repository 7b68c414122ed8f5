package org.tolkmt.api.text;

/// An immutable mapping between words and consecutive ids from 0. No word is reserved.
public interface Vocabulary {
  /// The id of every out-of-vocabulary word.
  int UNKNOWN = -1;

  /// Returns the number of words.
  int size();

  /// Returns the id of `word`, or [#UNKNOWN].
  int id(String word);

  /// Returns the word of `id`, which must be in `[0, size())`.
  String word(int id);

  /// Returns whether the word ids are frequency ranks, with 0 for the most frequent word. This
  /// holds for a trained model, but not for an imported one.
  default boolean isFrequencyOrdered() {
    return true;
  }
}
