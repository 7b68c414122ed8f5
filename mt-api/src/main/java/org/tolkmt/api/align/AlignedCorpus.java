package org.tolkmt.api.align;

import org.tolkmt.api.text.Corpus;

/// A word-aligned parallel corpus.
///
/// @param source the source sentences
/// @param target the target sentences, as many as in `source`
/// @param alignments the word alignment of each sentence pair
public record AlignedCorpus(Corpus source, Corpus target, Alignments alignments) {
  /// Returns the number of sentence pairs.
  public int size() {
    return source.size();
  }

  /// Returns the pair at the 0-based `pairIndex`.
  public SentencePair get(int pairIndex) {
    return new SentencePair(
        source.sentence(pairIndex), target.sentence(pairIndex), alignments.links(pairIndex));
  }
}
