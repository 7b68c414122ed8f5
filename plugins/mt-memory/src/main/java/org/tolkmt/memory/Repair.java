package org.tolkmt.memory;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.tolkmt.api.align.Link;
import org.tolkmt.api.align.SentencePair;
import org.tolkmt.api.search.AlignedToken;
import org.tolkmt.api.text.Phrase;
import org.tolkmt.api.text.Vocabulary;
import org.tolkmt.core.corpus.EditDistance;

/// Fuzzy-match repair: adapts an example's target to a sentence. Target words that are aligned to
/// mismatched source words are replaced by the output of [FragmentTranslator].
final class Repair {
  /// The minimum length of a run of matched words. An isolated match is probably coincidental.
  private static final int MIN_MATCH_LENGTH = 2;

  private final Phrase sentence;
  private final SentencePair example;
  private final Vocabulary targetVocabulary;

  /// For each source position of the example, the matching position in `sentence`, or -1.
  private final int[] matchedPositions;

  private final List<Patch> patches = new ArrayList<>();

  /// A mismatch: the sentence has `[start, end)` where the example's source has `[exampleStart,
  /// exampleEnd)`.
  record Patch(
      int start,
      int end,
      int exampleStart,
      int exampleEnd,
      List<FragmentTranslator.Fragment> fragments) {
    List<AlignedToken> toTokens() {
      List<AlignedToken> words = new ArrayList<>();
      int index = start;
      for (FragmentTranslator.Fragment fragment : fragments) {
        for (AlignedToken word : fragment.words()) {
          words.add(
              word.source() == AlignedToken.UNALIGNED
                  ? word
                  : new AlignedToken(word.text(), index + word.source()));
        }
        index += fragment.length();
      }
      return words;
    }
  }

  Repair(
      Phrase sentence,
      SentencePair example,
      FragmentTranslator fragmentTranslator,
      Vocabulary targetVocabulary) {
    this.sentence = sentence;
    this.example = example;
    this.targetVocabulary = targetVocabulary;
    matchedPositions =
        matchWords(
            IntStream.range(0, sentence.length()).map(sentence::id).toArray(), example.source());
    dropShortMatches();
    for (int exampleEnd = 0, exampleStart = 0, start = 0;
        exampleEnd <= matchedPositions.length;
        exampleEnd++) {
      int end =
          exampleEnd == matchedPositions.length ? sentence.length() : matchedPositions[exampleEnd];
      if (end >= 0) {
        if (exampleStart < exampleEnd || start < end) {
          patches.add(
              new Patch(
                  start,
                  end,
                  exampleStart,
                  exampleEnd,
                  fragmentTranslator.translate(sentence.slice(start, end))));
        }
        exampleStart = exampleEnd + 1;
        start = end + 1;
      }
    }
  }

  private static int[] matchWords(int[] sentence, int[] source) {
    int[][] costs = EditDistance.computeMatrix(sentence, source);
    int[] matchedPositions = new int[source.length];
    Arrays.fill(matchedPositions, -1);
    for (int i = sentence.length, j = source.length; i > 0 && j > 0; ) {
      if (sentence[i - 1] == source[j - 1]) {
        matchedPositions[--j] = --i;
      } else if (costs[i][j] == costs[i - 1][j] + 1) {
        i--;
      } else if (costs[i][j] == costs[i][j - 1] + 1) {
        j--;
      } else {
        i--;
        j--;
      }
    }
    return matchedPositions;
  }

  /// Unmatches short runs, and the last word before each mismatch, which is often an article that
  /// must agree with it.
  private void dropShortMatches() {
    int[] original = matchedPositions.clone();
    for (int j = 0; j < original.length; j++) {
      boolean isSentenceEnd = j == original.length - 1 && original[j] == sentence.length() - 1;
      if (!isSentenceEnd
          && (j + MIN_MATCH_LENGTH > original.length
              || original[j + MIN_MATCH_LENGTH - 1] != original[j] + MIN_MATCH_LENGTH - 1)) {
        matchedPositions[j] = -1;
      }
    }
  }

  List<Patch> getPatches() {
    return patches;
  }

  /// Returns the total cost of the patches' fragments.
  float getCost() {
    return (float)
        patches.stream()
            .flatMap(patch -> patch.fragments.stream())
            .mapToDouble(FragmentTranslator.Fragment::cost)
            .sum();
  }

  /// Returns the example's target, unchanged unless `applyPatches` is true.
  List<AlignedToken> buildTranslation(boolean applyPatches) {
    int[] anchors = computeAnchors();
    List<AlignedToken> words = new ArrayList<>();
    int[] insertionIndices =
        patches.stream().mapToInt(patch -> findInsertionIndex(patch, anchors)).toArray();
    for (int index = 0; index <= anchors.length; index++) {
      for (int k = 0; k < insertionIndices.length; k++) {
        words.addAll(
            applyPatches && insertionIndices[k] == index ? patches.get(k).toTokens() : List.of());
      }
      if (index < anchors.length && (!applyPatches || matchedPositions[anchors[index]] >= 0)) {
        words.add(
            new AlignedToken(
                targetVocabulary.word(example.target()[index]), matchedPositions[anchors[index]]));
      }
    }
    return words;
  }

  /// Returns, for each target word, the source position whose match decides whether it is kept. An
  /// unaligned word takes the anchor of the next word.
  private int[] computeAnchors() {
    int[] anchors = new int[example.target().length];
    Arrays.fill(anchors, -1);
    for (int link : example.links()) {
      if (anchors[Link.target(link)] < 0 || matchedPositions[Link.source(link)] < 0) {
        anchors[Link.target(link)] = Link.source(link);
      }
    }
    for (int index = anchors.length - 1; index >= 0; index--) {
      anchors[index] =
          anchors[index] >= 0
              ? anchors[index]
              : index + 1 < anchors.length ? anchors[index + 1] : matchedPositions.length - 1;
    }
    return anchors;
  }

  /// Returns the target index of the first word that `patch` replaces. If there is none, returns
  /// the index after the translation of the preceding source word.
  private static int findInsertionIndex(Patch patch, int[] anchors) {
    return IntStream.range(0, anchors.length)
        .filter(index -> anchors[index] >= patch.exampleStart && anchors[index] < patch.exampleEnd)
        .findFirst()
        .orElseGet(() ->
            IntStream.range(0, anchors.length)
                    .filter(index -> anchors[index] < patch.exampleStart)
                    .reduce((a, b) -> anchors[b] >= anchors[a] ? b : a)
                    .orElse(-1)
                + 1);
  }
}
