package org.tolkmt.pipeline.corrections;

import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.tolkmt.api.align.Link;
import org.tolkmt.api.align.SentencePair;
import org.tolkmt.api.phrase.PhraseExtractor;
import org.tolkmt.core.corpus.Placeholders;

/// The phrase pairs and word pair counts of corrected sentences. Counts are kept both in total and
/// with exponential decay (Bertoldi, Cettolo and Federico 2013). One thread may add while others
/// read.
final class CorrectionCache {
  /// Longer corrections apply only as exact matches; no phrases are extracted from them.
  static final int MAX_WORDS = 200;

  /// The half-life of the decayed counts, in sentences.
  private static final double HALF_LIFE = 30;

  private final Map<List<String>, List<Entry>> translations = new ConcurrentHashMap<>();
  private final Map<String, Count> sourceWordCounts = new ConcurrentHashMap<>();
  private final Map<List<String>, Count> wordPairCounts = new ConcurrentHashMap<>();
  private volatile int sentenceCount;

  /// `decayed` is the decayed count as of the sentence number `lastSentence`.
  private record Count(int total, double decayed, int lastSentence) {
    double decayTo(int now) {
      return decayed * StrictMath.pow(0.5, (now - lastSentence) / HALF_LIFE);
    }

    Count plus(Count later) {
      return new Count(
          total + later.total, decayTo(later.lastSentence) + later.decayed, later.lastSentence);
    }
  }

  /** One translation of a phrase. */
  @SuppressWarnings("ArrayRecordComponent")
  record Entry(List<String> target, int[] links) {}

  synchronized void add(
      List<String> source, List<String> target, int[] links, PhraseExtractor extractor) {
    Count occurrence = new Count(1, 1, sentenceCount + 1);
    sentenceCount = occurrence.lastSentence;
    extractor.extract(
        new SentencePair(new int[source.size()], new int[target.size()], links),
        (sourceStart, sourceEnd, targetStart, targetEnd) -> {
          int[] phraseLinks =
              Arrays.stream(links)
                  .filter(link -> Link.source(link) >= sourceStart && Link.source(link) < sourceEnd)
                  .map(link -> link - Link.of(sourceStart, targetStart))
                  .toArray();
          List<String> words = List.copyOf(target.subList(targetStart, targetEnd));
          // Keep only tight phrases: one sentence pair is too little evidence for an unaligned
          // boundary word.
          if (isTight(phraseLinks, sourceEnd - sourceStart, words.size())
              && words.stream().noneMatch(word -> Placeholders.ANY.matcher(word).find())) {
            translations.merge(
                List.copyOf(source.subList(sourceStart, sourceEnd)),
                List.of(new Entry(words, phraseLinks)),
                CorrectionCache::mergeNewestFirst);
          }
        });
    source.forEach(word -> sourceWordCounts.merge(word, occurrence, Count::plus));
    for (int link : links) {
      wordPairCounts.merge(
          List.of(source.get(Link.source(link)), target.get(Link.target(link))),
          occurrence,
          Count::plus);
    }
  }

  private static boolean isTight(int[] links, int sourceLength, int targetLength) {
    IntSummaryStatistics source = Arrays.stream(links).map(Link::source).summaryStatistics();
    IntSummaryStatistics target = Arrays.stream(links).map(Link::target).summaryStatistics();
    return source.getMin() == 0
        && target.getMin() == 0
        && source.getMax() == sourceLength - 1
        && target.getMax() == targetLength - 1;
  }

  private static List<Entry> mergeNewestFirst(List<Entry> existing, List<Entry> added) {
    return Stream.concat(
            added.stream(),
            existing.stream().filter(entry -> !entry.target.equals(added.get(0).target)))
        .toList();
  }

  /// Returns the translations of the phrase `source`, newest first.
  List<Entry> getTranslations(List<String> source) {
    return translations.getOrDefault(source, List.of());
  }

  /// Estimates p(`target` | `source`) as the mean of count(pair) / (1 + count(source)) under the
  /// total and the decayed counts.
  double estimateProbability(String source, String target) {
    Count pairCount = wordPairCounts.get(List.of(source, target));
    Count sourceCount = sourceWordCounts.get(source);
    if (pairCount == null || sourceCount == null) {
      return 0;
    }
    int now = sentenceCount;
    return (pairCount.total / (1.0 + sourceCount.total)
            + pairCount.decayTo(now) / (1 + sourceCount.decayTo(now)))
        / 2;
  }
}
