package org.tolkmt.align.model2;

import java.io.Serializable;
import org.tolkmt.align.em.DirectionalAlignment;
import org.tolkmt.align.em.Occurrences;
import org.tolkmt.api.text.Corpus;

/// One pass of [Model2] over the parts of its table. Each target word's column is scattered into a
/// dense array, which all its occurrences use, so the pass needs no hashing and no shared writes.
///
/// @param maxLength the maximum sentence length
/// @param scales the reciprocal of each source word's normalizer, with NULL last
@SuppressWarnings("ArrayRecordComponent")
record ColumnPass(
    Corpus source, Corpus target, int maxLength, AlignmentPrior prior, double[] scales)
    implements Serializable {
  /// The most probable source position of each of the `occurrences`.
  @SuppressWarnings("ArrayRecordComponent")
  record BestPositions(Occurrences occurrences, short[] positions) implements Serializable {
    void addTo(DirectionalAlignment alignment) {
      for (int k = 0; k < positions.length; k++) {
        alignment.set(occurrences.getSentence(k), occurrences.getPosition(k), positions[k]);
      }
    }
  }

  /// The E step: replaces the counts of `part`, and returns it.
  TranslationTable computeExpectedCounts(TranslationTable part) {
    Worker worker = new Worker();
    Occurrences tokens = part.getOccurrences();
    double logLikelihood = 0;
    for (int f = tokens.getFirstWord(); f < tokens.getFirstWord() + tokens.getWordCount(); f++) {
      part.loadColumn(f, scales, worker.t);
      logLikelihood += worker.countOccurrences(tokens, f);
      part.storeColumn(f, worker.counts);
    }
    part.logLikelihood = logLikelihood;
    return part;
  }

  BestPositions findBestPositions(TranslationTable part) {
    Worker worker = new Worker();
    Occurrences tokens = part.getOccurrences();
    short[] positions = new short[tokens.size()];
    for (int f = tokens.getFirstWord(); f < tokens.getFirstWord() + tokens.getWordCount(); f++) {
      part.loadColumn(f, scales, worker.t);
      for (int k = tokens.getStart(f); k < tokens.getStart(f + 1); k++) {
        positions[k] =
            (short) worker.findBestPosition(tokens.getSentence(k), tokens.getPosition(k));
      }
    }
    return new BestPositions(tokens, positions);
  }

  private final class Worker {
    private final int nullWord = scales.length - 1;

    /// t(f|e) of the current target word f, indexed by source word e.
    final double[] t = new double[scales.length];

    final double[] counts = new double[scales.length];

    /// The source sentence of the current token.
    private final int[] words = new int[maxLength];

    /// The joint probability of the current token and its link, by source position.
    private final double[] joint = new double[maxLength];

    /// Fills [#words] and [#joint], and returns the joint probability for NULL.
    private double computeJoint(int sentence, int j, int m, int n) {
      int first = source.start(sentence);
      double nullJoint = prior.fill(j, m, n, joint) * t[nullWord];
      for (int i = 0; i < n; i++) {
        words[i] = source.word(first + i);
        joint[i] *= t[words[i]];
      }
      return nullJoint;
    }

    /// Accumulates the expected counts of all occurrences of `f`, and returns their log likelihood.
    double countOccurrences(Occurrences tokens, int f) {
      double logLikelihood = 0;
      for (int k = tokens.getStart(f); k < tokens.getStart(f + 1); k++) {
        logLikelihood += Math.log(countToken(tokens.getSentence(k), tokens.getPosition(k)));
      }
      return logLikelihood;
    }

    private double countToken(int sentence, int j) {
      int m = target.length(sentence);
      int n = source.length(sentence);
      double nullJoint = computeJoint(sentence, j, m, n);
      double probability = Model2.toPosteriors(joint, n, nullJoint);
      for (int i = 0; i < n; i++) {
        counts[words[i]] += joint[i];
      }
      counts[nullWord] += nullJoint / probability;
      prior.addCounts(j, m, n, joint, nullJoint / probability);
      return probability;
    }

    int findBestPosition(int sentence, int j) {
      int n = source.length(sentence);
      int best = DirectionalAlignment.NONE;
      double bestProbability = computeJoint(sentence, j, target.length(sentence), n);
      for (int i = 0; i < n; i++) {
        if (joint[i] > bestProbability) {
          best = i;
          bestProbability = joint[i];
        }
      }
      return best;
    }
  }
}
