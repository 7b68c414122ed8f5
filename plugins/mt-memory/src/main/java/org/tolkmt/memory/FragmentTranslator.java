package org.tolkmt.memory;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.tolkmt.api.align.Link;
import org.tolkmt.api.align.SentencePair;
import org.tolkmt.api.search.AlignedToken;
import org.tolkmt.api.text.Phrase;
import org.tolkmt.api.text.Vocabulary;

/// Translates phrases by extracting their aligned targets from a sample of their occurrences in the
/// examples. Thread-safe.
final class FragmentTranslator {
  private static final int MAX_LENGTH = 5;
  private static final int MAX_OCCURRENCES = 100;
  private static final int MAX_EXAMPLES_READ = 3000;
  private static final int MAX_CACHE_SIZE = 1 << 18;

  /// A constant cost per fragment, which favours few long fragments over many short ones.
  private static final float FRAGMENT_PENALTY = 0.7f;

  private static final float COPY_COST = 5;

  private final Examples examples;
  private final Vocabulary targetVocabulary;
  private final Map<IntArrayList, Optional<Fragment>> cache = new ConcurrentHashMap<>();

  /// The most frequent translation of `length` source words.
  ///
  /// @param words the target tokens, aligned to positions relative to the fragment's start
  /// @param cost `FRAGMENT_PENALTY - log(count / (occurrenceCount + 1))`
  record Fragment(int length, List<AlignedToken> words, float cost) {}

  FragmentTranslator(Examples examples, Vocabulary targetVocabulary) {
    this.examples = examples;
    this.targetVocabulary = targetVocabulary;
  }

  /// Returns the monotone segmentation of `phrase` with the lowest cost. A word without a
  /// translation is copied.
  List<Fragment> translate(Phrase phrase) {
    int[] ids = IntStream.range(0, phrase.length()).map(phrase::id).toArray();
    float[] costs = new float[ids.length + 1];
    Fragment[] backPointers = new Fragment[ids.length + 1];
    for (int end = 1; end <= ids.length; end++) {
      backPointers[end] =
          new Fragment(1, List.of(new AlignedToken(phrase.word(end - 1), 0)), COPY_COST);
      costs[end] = Float.POSITIVE_INFINITY;
      for (int start = end - 1; start >= Math.max(0, end - MAX_LENGTH); start--) {
        Optional<Fragment> found = lookUp(Arrays.copyOfRange(ids, start, end));
        Fragment fragment = found.orElse(backPointers[end]);
        if ((found.isPresent() || start == end - 1) && costs[start] + fragment.cost < costs[end]) {
          costs[end] = costs[start] + fragment.cost;
          backPointers[end] = fragment;
        }
      }
    }
    List<Fragment> fragments = new ArrayList<>();
    for (int end = ids.length; end > 0; end -= backPointers[end].length) {
      fragments.add(0, backPointers[end]);
    }
    return fragments;
  }

  private Optional<Fragment> lookUp(int[] phrase) {
    if (cache.size() > MAX_CACHE_SIZE) {
      cache.clear();
    }
    return cache.computeIfAbsent(IntArrayList.wrap(phrase), key -> extractMostFrequent(phrase));
  }

  private Optional<Fragment> extractMostFrequent(int[] phrase) {
    Examples.Postings rarest =
        Arrays.stream(phrase)
            .mapToObj(examples::getPostings)
            .min(Comparator.comparingInt(Examples.Postings::size))
            .orElseThrow();
    Map<List<String>, List<List<AlignedToken>>> occurrencesByTarget = new LinkedHashMap<>();
    int occurrenceCount = 0;
    int sampleSize = Math.min(rarest.size(), MAX_EXAMPLES_READ);
    for (int k = 0; k < sampleSize && occurrenceCount < MAX_OCCURRENCES; k++) {
      // A large prime stride samples sentences of all lengths.
      int example = rarest.get((int) (k * 2_147_483_647L % rarest.size()));
      int start = indexOf(phrase, examples.getSource(example));
      if (start >= 0) {
        occurrenceCount++;
        extractTarget(examples.get(example), start, start + phrase.length)
            .ifPresent(words ->
                occurrencesByTarget
                    .computeIfAbsent(
                        words.stream().map(AlignedToken::text).toList(), key -> new ArrayList<>())
                    .add(words));
      }
    }
    double total = occurrenceCount + 1;
    return occurrencesByTarget.values().stream()
        .max(Comparator.comparingInt(List::size))
        .map(mostFrequent ->
            new Fragment(
                phrase.length,
                mostFrequent.get(0),
                FRAGMENT_PENALTY - (float) StrictMath.log(mostFrequent.size() / total)));
  }

  private static int indexOf(int[] phrase, int[] sentence) {
    for (int start = 0; start + phrase.length <= sentence.length; start++) {
      if (sentence[start] == phrase[0]
          && Arrays.equals(sentence, start, start + phrase.length, phrase, 0, phrase.length)) {
        return start;
      }
    }
    return -1;
  }

  /// Returns the target span that `[start, end)` is aligned to, or empty if other source words are
  /// also aligned into that span.
  private Optional<List<AlignedToken>> extractTarget(SentencePair pair, int start, int end) {
    IntPredicate isInSpan = link -> Link.source(link) >= start && Link.source(link) < end;
    IntSummaryStatistics targetSpan =
        Arrays.stream(pair.links()).filter(isInSpan).map(Link::target).summaryStatistics();
    if (Arrays.stream(pair.links())
        .filter(isInSpan.negate())
        .map(Link::target)
        .anyMatch(targetIndex ->
            targetIndex >= targetSpan.getMin() && targetIndex <= targetSpan.getMax())) {
      return Optional.empty();
    }
    return Optional.of(
        IntStream.rangeClosed(targetSpan.getMin(), targetSpan.getMax())
            .mapToObj(targetIndex ->
                new AlignedToken(
                    targetVocabulary.word(pair.target()[targetIndex]),
                    IntStream.range(0, end - start)
                        .filter(i -> pair.isAligned(start + i, targetIndex))
                        .findFirst()
                        .orElse(AlignedToken.UNALIGNED)))
            .toList());
  }
}
