package org.tolkmt.align.sentence;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrays;
import it.unimi.dsi.fastutil.longs.LongComparators;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/// Finds anchor word pairs between two documents: cognates, such as names and numbers, and words
/// that often co-occur in beads.
final class Anchors {

  private static final Pattern WORD =
      Pattern.compile("[\\p{IsHan}]|[\\p{L}\\p{M}&&[^\\p{IsHan}]]+|\\p{N}+|[?!:;(%]");
  private static final Pattern ACCENTS = Pattern.compile("[\\u0300-\\u036f]");
  private static final int PREFIX_LENGTH = 5;

  /// The prior probability that an anchor's counterpart occurs in the translation.
  private static final double PRIOR_MATCH = 0.6;

  private static final double PRIOR_WEIGHT = 2;

  /// The factor by which topical clustering raises an anchor's chance co-occurrence above its
  /// frequency.
  private static final double BURSTINESS = 2.5;

  private static final int MIN_SHARED_BEADS = 3;
  private static final double MIN_DICE = 0.35;

  /// Beads with more word pairs than this are unlikely to be sentences, and are not counted.
  private static final int MAX_WORD_PAIRS = 10_000;

  /// The distinct word ids of each sentence. Equal normalized prefixes have the same id in both
  /// documents.
  private final int[][] source;

  private final int[][] target;
  private final int vocabularySize;

  Anchors(List<String> sourceLines, List<String> targetLines) {
    Map<String, Integer> ids = new HashMap<>();
    source = sourceLines.stream().map(line -> encode(line, ids)).toArray(int[][]::new);
    target = targetLines.stream().map(line -> encode(line, ids)).toArray(int[][]::new);
    vocabularySize = ids.size();
  }

  private static int[] encode(String line, Map<String, Integer> ids) {
    String normalized =
        ACCENTS
            .matcher(Normalizer.normalize(line, Normalizer.Form.NFKD))
            .replaceAll("")
            .toLowerCase(Locale.ROOT);
    return WORD.matcher(normalized)
        .results()
        .map(word -> word.group().substring(0, Math.min(PREFIX_LENGTH, word.group().length())))
        .mapToInt(word -> ids.computeIfAbsent(word, key -> ids.size()))
        .distinct()
        .toArray();
  }

  /// Returns a scorer estimated from `previousBeads`, or from cognates alone if that list is empty.
  BeadSearch.Scorer createScorer(List<Bead> previousBeads) {
    int[] sourceCounts = countFrequencies(source);
    int[] targetCounts = countFrequencies(target);
    Long2IntOpenHashMap shared = countSharedBeads(previousBeads, sourceCounts, targetCounts);
    int[] translations = linkCompetitively(shared, sourceCounts, targetCounts);
    double[] gains = new double[vocabularySize];
    double[] losses = new double[vocabularySize];
    int[] sourceIds = new int[vocabularySize];
    Arrays.fill(sourceIds, -1);
    for (int e = 0; e < vocabularySize; e++) {
      int f = translations[e];
      if (f >= 0) {
        sourceIds[f] = e;
        double meanCount = (sourceCounts[e] + targetCounts[f]) / 2.0;
        // Leave one shared bead out, so that the previous alignment does not reinforce itself.
        double matchProbability =
            previousBeads.isEmpty()
                ? PRIOR_MATCH * Math.min(sourceCounts[e], targetCounts[f]) / meanCount
                : (Math.max(0, shared.get(toKey(e, f)) - 1) + PRIOR_WEIGHT * PRIOR_MATCH)
                    / (meanCount - 1 + PRIOR_WEIGHT);
        double chanceProbability =
            Math.min(0.9, BURSTINESS * 2 * meanCount / (source.length + target.length));
        gains[e] =
            matchProbability > chanceProbability
                ? Math.log(matchProbability / chanceProbability)
                : 0;
        losses[e] =
            matchProbability > chanceProbability
                ? Math.log((1 - matchProbability) / (1 - chanceProbability)) / 2
                : 0;
      }
    }
    return new AnchorScorer(
        mapToAnchors(source, e -> gains[e] > 0 ? e : -1),
        mapToAnchors(target, f -> sourceIds[f] >= 0 && gains[sourceIds[f]] > 0 ? sourceIds[f] : -1),
        gains,
        losses);
  }

  private int[] countFrequencies(int[][] sentences) {
    int[] counts = new int[vocabularySize];
    Arrays.stream(sentences).flatMapToInt(Arrays::stream).forEach(word -> counts[word]++);
    return counts;
  }

  /// Counts bead co-occurrences, only for cognates and for word pairs whose frequencies can satisfy
  /// [#isLinkable].
  private Long2IntOpenHashMap countSharedBeads(
      List<Bead> beads, int[] sourceCounts, int[] targetCounts) {
    Long2IntOpenHashMap shared = new Long2IntOpenHashMap();
    for (Bead bead : beads) {
      int[] sourceWords = collectWords(source, bead.sourceStart(), bead.sourceEnd());
      int[] targetWords = collectWords(target, bead.targetStart(), bead.targetEnd());
      for (int i = 0;
          i < sourceWords.length
              && (long) sourceWords.length * targetWords.length <= MAX_WORD_PAIRS;
          i++) {
        for (int f : targetWords) {
          int e = sourceWords[i];
          if (e == f
              || isLinkable(
                  Math.min(sourceCounts[e], targetCounts[f]), sourceCounts[e], targetCounts[f])) {
            shared.addTo(toKey(e, f), 1);
          }
        }
      }
    }
    return shared;
  }

  private static boolean isLinkable(int shared, int sourceCount, int targetCount) {
    return shared >= MIN_SHARED_BEADS && 2.0 * shared / (sourceCount + targetCount) >= MIN_DICE;
  }

  /// Competitive linking (Melamed 2000) by the Dice coefficient, then of cognates. Returns the
  /// target word of each source word, or -1.
  private int[] linkCompetitively(
      Long2IntOpenHashMap shared, int[] sourceCounts, int[] targetCounts) {
    long[] candidates =
        shared
            .keySet()
            .longStream()
            .filter(key ->
                isLinkable(
                    shared.get(key), sourceCounts[(int) (key >>> 32)], targetCounts[(int) key]))
            .sorted()
            .toArray();
    LongArrays.stableSort(
        candidates,
        LongComparators.asLongComparator(
            Comparator.comparingDouble(key ->
                -(shared.get((long) key) - 1.0)
                    / (sourceCounts[(int) (key >>> 32)] + targetCounts[key.intValue()]))));
    int[] translations = new int[vocabularySize];
    Arrays.fill(translations, -1);
    BitSet linkedTargets = new BitSet();
    LongStream.concat(
            Arrays.stream(candidates),
            IntStream.range(0, vocabularySize).mapToLong(word -> toKey(word, word)))
        .forEach(key -> {
          int e = (int) (key >>> 32);
          int f = (int) key;
          if (translations[e] < 0
              && !linkedTargets.get(f)
              && sourceCounts[e] > 0
              && targetCounts[f] > 0) {
            translations[e] = f;
            linkedTargets.set(f);
          }
        });
    return translations;
  }

  private static int[] collectWords(int[][] sentences, int start, int end) {
    return Arrays.stream(sentences, start, end).flatMapToInt(Arrays::stream).distinct().toArray();
  }

  private static int[][] mapToAnchors(int[][] sentences, IntUnaryOperator anchor) {
    return Arrays.stream(sentences)
        .map(words -> Arrays.stream(words).map(anchor).filter(id -> id >= 0).toArray())
        .toArray(int[][]::new);
  }

  private static long toKey(int e, int f) {
    return (long) e << 32 | f;
  }
}
