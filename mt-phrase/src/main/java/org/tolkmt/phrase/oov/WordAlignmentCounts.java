package org.tolkmt.phrase.oov;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.BitSet;
import java.util.stream.Stream;
import org.tolkmt.api.align.AlignedCorpus;
import org.tolkmt.api.align.Link;
import org.tolkmt.api.align.SentencePair;
import org.tolkmt.api.phrase.PhraseExtractor;
import org.tolkmt.api.text.Vocabulary;

/// Word-level alignment counts of a corpus.
final class WordAlignmentCounts {
  final Vocabulary source;
  final Vocabulary target;

  /// The corpus frequency of each source word.
  final int[] occurrences;

  /// The source words that are extracted as a single-word phrase at least once.
  final BitSet singleWordPhrases = new BitSet();

  private final Long2IntOpenHashMap counts = new Long2IntOpenHashMap();

  /// A source word, a target word, and the number of links between them.
  record Count(int source, int target, int linkCount) {}

  WordAlignmentCounts(AlignedCorpus corpus, PhraseExtractor extractor) {
    source = corpus.source().vocabulary();
    target = corpus.target().vocabulary();
    occurrences = corpus.source().counts();
    for (int sentence = 0; sentence < corpus.size(); sentence++) {
      SentencePair pair = corpus.get(sentence);
      boolean allArePhrases = true;
      for (int word : pair.source()) {

        allArePhrases &= singleWordPhrases.get(word);
      }
      for (int link : pair.links()) {
        counts.addTo(
            (long) pair.source()[Link.source(link)] << 32 | pair.target()[Link.target(link)], 1);
      }
      if (!allArePhrases) {
        extractor.extract(
            pair,
            (start, end, targetStart, targetEnd) -> {
              if (end == start + 1) {
                singleWordPhrases.set(pair.source()[start]);
              }
            });
      }
    }
  }

  /// Returns the counts, sorted by source word and then by target word.
  Stream<Count> streamCounts() {
    return counts
        .keySet()
        .longStream()
        .sorted()
        .mapToObj(key -> new Count((int) (key >>> 32), (int) key, counts.get(key)));
  }
}
