package org.tolkmt.api.phrase;

import org.tolkmt.api.Component;
import org.tolkmt.api.align.SentencePair;

/// Extracts phrase pairs from word-aligned sentence pairs.
public interface PhraseExtractor extends Component {
  /// The maximum token count of a source phrase.
  int MAX_LENGTH = 63;

  /// Passes each phrase pair of `sentencePair` to `sink` once. The result is deterministic.
  void extract(SentencePair sentencePair, Sink sink);

  /// A consumer of extracted phrase pairs.
  @FunctionalInterface
  interface Sink {
    /// Receives the non-empty token spans `[sourceStart, sourceEnd)` and `[targetStart,
    /// targetEnd)`.
    void accept(int sourceStart, int sourceEnd, int targetStart, int targetEnd);
  }
}
