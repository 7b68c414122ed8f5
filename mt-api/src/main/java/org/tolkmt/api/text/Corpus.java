package org.tolkmt.api.text;

import java.util.List;

/// Sentences of word ids, concatenated so that each token has a corpus-wide position. Positions and
/// sentence indices are 0-based. Immutable.
public interface Corpus {
  /// Returns the vocabulary of the word ids.
  Vocabulary vocabulary();

  /// Returns the number of sentences.
  int size();

  /// Returns the position of the first token of the sentence at the index `sentence`.
  /// `start(size())` is the token count.
  int start(int sentence);

  /// Returns the word id at the corpus-wide `position`.
  int word(int position);

  /// Returns the token count of the sentence at the index `sentence`.
  default int length(int sentence) {
    return start(sentence + 1) - start(sentence);
  }

  /// Returns the token count of the corpus.
  default int getTokenCount() {
    return start(size());
  }

  /// Counts the occurrences of each word, and returns them indexed by word id.
  default int[] counts() {
    int[] counts = new int[vocabulary().size()];
    for (int position = 0; position < getTokenCount(); position++) {
      counts[word(position)]++;
    }
    return counts;
  }

  /// Returns a copy of the word ids of the sentence at the index `sentence`.
  default int[] sentence(int sentence) {
    int start = start(sentence);
    int[] ids = new int[length(sentence)];
    for (int i = 0; i < ids.length; i++) {
      ids[i] = word(start + i);
    }
    return ids;
  }

  /// Returns the tokens of the sentence at the index `sentence`.
  default List<String> words(int sentence) {
    return Phrase.of(vocabulary(), sentence(sentence)).words();
  }
}
