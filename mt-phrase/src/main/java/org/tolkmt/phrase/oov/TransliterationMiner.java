package org.tolkmt.phrase.oov;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.tolkmt.core.corpus.VocabularyBuilder;

/// Unsupervised transliteration mining over aligned words of different scripts (Sajjad, Fraser and
/// Schmid 2012). EM fits a mixture of a character-level transliteration model and a
/// non-transliteration model, which generates the target word independently of the source.
///
/// A graphone is a string of one source letter followed by its target letters.
final class TransliterationMiner {
  private static final int MAX_LETTERS = 24;

  private static final int MAX_TARGET_LETTERS = 4;
  private static final int MAX_PAIRS = 20_000;
  private static final int ITERATIONS = 10;

  /// The minimum number of pairs needed to train a transliteration model.
  private static final int MIN_PAIRS = 30;

  /// The prior probability that a graphone continues with another target letter.
  private static final double CONTINUATION_PRIOR = 0.5;

  private final VocabularyBuilder graphoneIds = new VocabularyBuilder();
  private final List<String> graphones = graphoneIds.getWords();
  private final double[] letterProbabilities = new double[Character.MAX_VALUE + 1];
  private final List<Lattice> lattices;
  private double[] probabilities;
  private double mixtureWeight = 0.5;

  /// Returns each mined transliteration as a graphone sequence, or an empty list if there are fewer
  /// than [#MIN_PAIRS].
  static List<List<String>> mine(WordAlignmentCounts alignmentCounts) {
    List<Map.Entry<String, String>> pairs =
        alignmentCounts
            .streamCounts()
            .filter(count -> 2 * count.linkCount() >= alignmentCounts.occurrences[count.source()])
            .map(count ->
                Map.entry(
                    alignmentCounts.source.word(count.source()),
                    alignmentCounts.target.word(count.target())))
            .filter(pair -> isCandidate(pair.getKey(), pair.getValue()))
            .map(pair -> Map.entry(pair.getKey().toLowerCase(Locale.ROOT), pair.getValue()))
            .distinct()
            .limit(MAX_PAIRS)
            .toList();
    List<List<String>> found =
        pairs.size() < MIN_PAIRS ? List.of() : new TransliterationMiner(pairs).runEm();
    return found.size() < MIN_PAIRS ? List.of() : found;
  }

  /// Accepts alphabetic words of up to [#MAX_LETTERS]. A non-initial uppercase letter indicates an
  /// acronym or a brand name, which should be copied.
  static boolean isTransliterable(String word) {
    return OovFeature.isWord(word)
        && word.length() <= MAX_LETTERS
        && word.chars().skip(1).noneMatch(Character::isUpperCase);
  }

  private static boolean isCandidate(String source, String target) {
    return isTransliterable(source)
        && isTransliterable(target)
        && target.length() <= MAX_TARGET_LETTERS * source.length()
        && Character.UnicodeScript.of(source.charAt(0))
            != Character.UnicodeScript.of(target.charAt(0));
  }

  private TransliterationMiner(List<Map.Entry<String, String>> pairs) {
    double letters = pairs.stream().mapToInt(pair -> pair.getValue().length()).sum();
    pairs.forEach(
        pair -> pair.getValue().chars().forEach(c -> letterProbabilities[c] += 1 / letters));
    double continuationProbability = 1 - pairs.size() / (letters + pairs.size());
    lattices =
        pairs.stream()
            .map(pair ->
                new Lattice(
                    pair.getKey(),
                    pair.getValue(),
                    computeUnigramProbability(pair.getValue(), continuationProbability)))
            .toList();
    probabilities =
        graphones.stream()
            .mapToDouble(
                graphone -> computeUnigramProbability(graphone.substring(1), CONTINUATION_PRIOR))
            .toArray();
  }

  private double computeUnigramProbability(String letters, double continuationProbability) {
    return letters
        .chars()
        .mapToDouble(c -> continuationProbability * letterProbabilities[c])
        .reduce(1 - continuationProbability, (a, b) -> a * b);
  }

  private List<List<String>> runEm() {
    double[] prior = probabilities;
    for (int iteration = 0; iteration < ITERATIONS; iteration++) {
      double[] counts = new double[graphones.size()];
      mixtureWeight =
          lattices.stream().mapToDouble(lattice -> lattice.addExpectedCounts(counts)).sum()
              / lattices.size();
      double[] totals = new double[Character.MAX_VALUE + 1];
      for (int g = 0; g < counts.length; g++) {
        totals[graphones.get(g).charAt(0)] += counts[g];
      }
      // Subtract up to 1 from each count (approximate leave-one-out), to avoid overfitting.
      probabilities =
          IntStream.range(0, counts.length)
              .mapToDouble(g ->
                  (Math.max(0, counts[g] - 1) + prior[g])
                      / (totals[graphones.get(g).charAt(0)] + 1))
              .toArray();
    }
    double[] unused = new double[graphones.size()];
    return lattices.stream()
        .filter(lattice -> lattice.addExpectedCounts(unused) > 0.5)
        .map(Lattice::findViterbiPath)
        .toList();
  }

  /// All segmentations of a word pair into graphones.
  private final class Lattice {
    /// Three entries per arc: the start node, the end node and the graphone id.
    private final int[] arcs;

    private final int nodeCount;
    private final double nonTransliterationProbability;

    /// Node `i * (target.length() + 1) + j` has consumed i source and j target letters. Only nodes
    /// on a complete path get arcs.
    Lattice(String source, String target, double nonTransliterationProbability) {
      this.nonTransliterationProbability = nonTransliterationProbability;
      int width = target.length() + 1;
      nodeCount = (source.length() + 1) * width;
      IntArrayList list = new IntArrayList();
      for (int i = 0; i < source.length(); i++) {
        for (int j = 0; j < width && j <= MAX_TARGET_LETTERS * i; j++) {
          for (int end =
                  Math.max(j, target.length() - MAX_TARGET_LETTERS * (source.length() - i - 1));
              end < width && end <= j + MAX_TARGET_LETTERS;
              end++) {
            list.add(i * width + j);
            list.add((i + 1) * width + end);
            list.add(graphoneIds.add(source.charAt(i) + target.substring(j, end), 0));
          }
        }
      }
      arcs = list.toIntArray();
    }

    /// The E-step, by forward-backward. Adds the expected graphone counts to `counts`, and returns
    /// the posterior probability that the pair is a transliteration.
    double addExpectedCounts(double[] counts) {
      double[] forward = new double[nodeCount];
      forward[0] = 1;
      for (int arc = 0; arc < arcs.length; arc += 3) {
        forward[arcs[arc + 1]] += forward[arcs[arc]] * probabilities[arcs[arc + 2]];
      }
      double[] backward = new double[nodeCount];
      backward[nodeCount - 1] =
          mixtureWeight
              / (mixtureWeight * forward[nodeCount - 1]
                  + (1 - mixtureWeight) * nonTransliterationProbability);
      for (int arc = arcs.length - 3; arc >= 0; arc -= 3) {
        double outgoing = probabilities[arcs[arc + 2]] * backward[arcs[arc + 1]];
        backward[arcs[arc]] += outgoing;
        counts[arcs[arc + 2]] += forward[arcs[arc]] * outgoing;
      }
      return backward[0];
    }

    List<String> findViterbiPath() {
      double[] best = new double[nodeCount];
      int[] lastArc = new int[nodeCount];
      best[0] = 1;
      for (int arc = 0; arc < arcs.length; arc += 3) {
        double probability = best[arcs[arc]] * probabilities[arcs[arc + 2]];
        if (probability > best[arcs[arc + 1]]) {
          best[arcs[arc + 1]] = probability;
          lastArc[arcs[arc + 1]] = arc;
        }
      }
      List<String> path = new ArrayList<>();
      for (int node = nodeCount - 1; node > 0; node = arcs[lastArc[node]]) {
        path.add(0, graphones.get(arcs[lastArc[node] + 2]));
      }
      return path;
    }
  }
}
