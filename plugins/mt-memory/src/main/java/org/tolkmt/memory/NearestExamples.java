package org.tolkmt.memory;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.tolkmt.core.ObjectPool;
import org.tolkmt.core.corpus.EditDistance;

/// Finds the examples nearest to a sentence by word edit distance. Thread-safe.
///
/// The number of shared words is an upper bound on the number of matches. Shared words are counted
/// with the inverted index, rarest first. Examples are then compared in descending order of that
/// count, until the bound rules out the rest. Results with a similarity of at least
/// [#EXACT_SIMILARITY_THRESHOLD] equal those of a full scan; below that, the number of comparisons
/// is limited.
public final class NearestExamples {
  /// The similarity from which the search is exact.
  public static final float EXACT_SIMILARITY_THRESHOLD = 0.7f;

  /// The budget of postings per look-up. Frequent words beyond it are assumed to be shared.
  private static final int MAX_POSTING_COUNT = 200_000;

  private static final int MAX_INEXACT_COMPARISONS = 1000;

  private final Examples examples;
  private final ObjectPool<short[]> counterPool;

  /// An example id and its similarity, `1 - editDistance / max(length)`.
  public record Match(int example, float similarity) {}

  public NearestExamples(Examples examples) {
    this.examples = examples;
    counterPool = new ObjectPool<>(() -> new short[examples.size()]);
  }

  /// Returns up to `maxMatchCount` examples that share a word with `sentence`, nearest first.
  public List<Match> findMatches(int[] sentence, int maxMatchCount) {
    return counterPool.withInstance(
        sharedWordCounts -> new Lookup(sentence, maxMatchCount, sharedWordCounts).search());
  }

  private final class Lookup {
    private final int[] sentence;
    private final int maxMatchCount;

    /// Indexed by example id. All elements are 0 between look-ups.
    private final short[] sharedWordCounts;

    private final IntArrayList candidateIds = new IntArrayList();
    private final List<Match> bestMatches = new ArrayList<>();
    private int skippedWordCount;
    private int comparisonCount;

    Lookup(int[] sentence, int maxMatchCount, short[] sharedWordCounts) {
      this.sentence = sentence;
      this.maxMatchCount = maxMatchCount;
      this.sharedWordCounts = sharedWordCounts;
    }

    List<Match> search() {
      countSharedWords();
      List<IntArrayList> byCount =
          Stream.generate(IntArrayList::new).limit(sentence.length + 1L).toList();
      for (int k = 0; k < candidateIds.size(); k++) {
        int example = candidateIds.getInt(k);
        byCount.get(sharedWordCounts[example]).add(example);
        sharedWordCounts[example] = 0;
      }
      for (int matchCount = sentence.length; matchCount > 0; matchCount--) {
        compareCandidates(byCount.get(matchCount), matchCount + skippedWordCount);
      }
      return bestMatches;
    }

    private void countSharedWords() {
      int from = examples.findFirstWithLength(sentence.length / 2);
      int to = examples.findFirstWithLength(2 * sentence.length + 2);
      List<Examples.Postings> postingLists =
          Arrays.stream(sentence)
              .mapToObj(word -> examples.getPostings(word).restrictToRange(from, to))
              .sorted(Comparator.comparingInt(Examples.Postings::size))
              .toList();
      // By the pigeonhole principle, a match above the threshold contains one of any minListCount
      // words of the sentence.
      int minListCount =
          sentence.length - (int) (EXACT_SIMILARITY_THRESHOLD * sentence.length - 1e-3);
      long postingCount = 0;
      for (int k = 0; k < postingLists.size(); k++) {
        Examples.Postings postings = postingLists.get(k);
        postingCount += postings.size();
        if (k >= minListCount && postingCount > MAX_POSTING_COUNT && !candidateIds.isEmpty()) {
          skippedWordCount = postingLists.size() - k;
          return;
        }
        for (int i = 0; i < postings.size(); i++) {
          int example = postings.get(i);
          if (sharedWordCounts[example]++ == 0) {
            candidateIds.add(example);
          }
        }
      }
    }

    /// Compares `candidates`, each of which matches at most `matchCount` words.
    private void compareCandidates(IntArrayList candidates, int matchCount) {
      for (int k = 0;
          k < candidates.size() && shouldCompare((float) matchCount / sentence.length);
          k++) {
        int example = candidates.getInt(k);
        int length = examples.getSourceLength(example);
        if (shouldCompare(
            (float) Math.min(matchCount, length) / Math.max(length, sentence.length))) {
          comparisonCount++;
          insertMatch(
              new Match(
                  example, EditDistance.computeSimilarity(sentence, examples.getSource(example))));
        }
      }
    }

    private boolean shouldCompare(float maxSimilarity) {
      return (bestMatches.size() < maxMatchCount
              || maxSimilarity > bestMatches.get(maxMatchCount - 1).similarity)
          && (maxSimilarity >= EXACT_SIMILARITY_THRESHOLD
              || comparisonCount < MAX_INEXACT_COMPARISONS);
    }

    private void insertMatch(Match match) {
      int index = bestMatches.size();
      while (index > 0 && bestMatches.get(index - 1).similarity < match.similarity) {
        index--;
      }
      bestMatches.add(index, match);
      bestMatches.subList(Math.min(maxMatchCount, bestMatches.size()), bestMatches.size()).clear();
    }
  }
}
