package org.tolkmt.align.em;

import java.io.Serializable;
import org.tolkmt.api.text.Corpus;

/// An inverted index over a range of word ids. The occurrences of a word have consecutive indices.
@SuppressWarnings("serial")
public final class Occurrences implements Serializable {
  private final int firstWord;
  private final int[] starts;
  private final int[] sentences;
  private final char[] positions;

  /// Indexes all words of `corpus`.
  public Occurrences(Corpus corpus) {
    this(corpus, 0, corpus.counts());
  }

  /// Indexes the word ids from `firstWord`; `counts[i]` is the frequency of word `firstWord + i`.
  public Occurrences(Corpus corpus, int firstWord, int[] counts) {
    this.firstWord = firstWord;
    starts = new int[counts.length + 1];
    for (int i = 0; i < counts.length; i++) {
      starts[i + 1] = starts[i] + counts[i];
    }
    sentences = new int[starts[counts.length]];
    positions = new char[sentences.length];
    int[] next = starts.clone();
    int sentence = 0;
    for (int offset = 0, tokenCount = corpus.getTokenCount(); offset < tokenCount; offset++) {
      int i = corpus.word(offset) - firstWord;
      // Tests 0 <= i < counts.length with one branch, which is usually not taken.
      if ((i | (counts.length - 1 - i)) >= 0) {
        while (corpus.start(sentence + 1) <= offset) {
          sentence++;
        }
        sentences[next[i]] = sentence;
        positions[next[i]++] = (char) (offset - corpus.start(sentence));
      }
    }
  }

  public int getFirstWord() {
    return firstWord;
  }

  public int getWordCount() {
    return starts.length - 1;
  }

  /// Returns the total number of occurrences.
  public int size() {
    return sentences.length;
  }

  /// Returns the index of the first occurrence of `word`, which is also the exclusive end of the
  /// previous word.
  public int getStart(int word) {
    return starts[word - firstWord];
  }

  public int getSentence(int occurrence) {
    return sentences[occurrence];
  }

  public int getPosition(int occurrence) {
    return positions[occurrence];
  }
}
