package org.tolkmt.align;

import com.google.auto.service.AutoService;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.tolkmt.align.em.Occurrences;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.Context;
import org.tolkmt.api.Progress;
import org.tolkmt.api.Setting;
import org.tolkmt.api.text.Corpus;
import org.tolkmt.api.text.WordClasses;

/// The exchange algorithm (Kneser and Ney 1993; Martin, Liermann and Ney 1998): moves each word in
/// turn to the class that maximizes the likelihood of a class bigram model. Up to a constant, the
/// log likelihood is Σ N(c, d) ln N(c, d) − 2 Σ N(c) ln N(c).
@AutoService(WordClasses.class)
public final class ExchangeClasses extends AbstractComponent implements WordClasses {
  private static final double[] SMALL_X_LOG_X =
      IntStream.range(0, 1 << 16).mapToDouble(x -> x == 0 ? 0 : x * StrictMath.log(x)).toArray();

  private final Setting<Integer> classCount = integer("classes", 50, 1, 1000, "number of classes");
  private final Setting<Integer> maxSweeps =
      integer("sweeps", 5, 1, 1000, "maximum number of passes over the vocabulary");

  public ExchangeClasses() {
    super("exchange", "classes that maximize the likelihood of a class bigram model");
  }

  @Override
  public int[] cluster(Corpus corpus, Context context) {
    Clustering clustering = new Clustering(corpus, classCount.get());
    try (Progress.Task task = context.progress().start("Finding word classes", maxSweeps.get())) {
      for (int sweep = 0; sweep < maxSweeps.get() && clustering.sweep(); sweep++) {
        task.advance(1);
      }
    }
    return clustering.classOf;
  }

  private static double xLogX(int x) {
    return x < SMALL_X_LOG_X.length ? SMALL_X_LOG_X[x] : x * Math.log(x);
  }

  private static final class Clustering {
    final int[] classOf;
    private final Corpus corpus;
    private final Occurrences occurrences;

    /// The class id of sentence boundaries, one more than the last word class.
    private final int boundaryClass;

    private final int[][] bigramCounts;
    private final int[] classTokenCounts;

    /// By class, the counts of the current word's predecessors and successors, excluding the word
    /// itself.
    private final int[] predecessorCounts;

    private final int[] successorCounts;
    private int selfBigramCount;

    Clustering(Corpus corpus, int classes) {
      this.corpus = corpus;
      occurrences = new Occurrences(corpus);
      boundaryClass = classes;
      classOf =
          IntStream.range(0, occurrences.getWordCount()).map(word -> word % classes).toArray();
      bigramCounts = new int[classes + 1][classes + 1];
      classTokenCounts = new int[classes + 1];
      predecessorCounts = new int[classes + 1];
      successorCounts = new int[classes + 1];
      for (int sentence = 0; sentence < corpus.size(); sentence++) {
        int previous = boundaryClass;
        for (int word : corpus.sentence(sentence)) {
          bigramCounts[previous][classOf[word]]++;
          previous = classOf[word];
          classTokenCounts[previous]++;
        }
        bigramCounts[previous][boundaryClass]++;
      }
    }

    /// Reassigns each word once, and returns whether any word changed its class.
    boolean sweep() {
      boolean moved = false;
      for (int word = 0; word < classOf.length; word++) {
        int count = countNeighbours(word);
        int[] neighbours =
            IntStream.rangeClosed(0, boundaryClass)
                .filter(c -> predecessorCounts[c] + successorCounts[c] > 0)
                .toArray();
        int best = classOf[word];
        updateCounts(best, count, neighbours, -1);
        double bestGain = computeGain(best, count, neighbours) + 1e-6;
        for (int c = 0; c < boundaryClass; c++) {
          double gain = computeGain(c, count, neighbours);
          if (gain > bestGain) {
            best = c;
            bestGain = gain;
          }
        }
        updateCounts(best, count, neighbours, 1);
        moved |= best != classOf[word];
        classOf[word] = best;
      }
      return moved;
    }

    private int countNeighbours(int word) {
      Arrays.fill(predecessorCounts, 0);
      Arrays.fill(successorCounts, 0);
      selfBigramCount = 0;
      for (int k = occurrences.getStart(word); k < occurrences.getStart(word + 1); k++) {
        int sentence = occurrences.getSentence(k);
        int offset = corpus.start(sentence) + occurrences.getPosition(k);
        int previous = occurrences.getPosition(k) == 0 ? -1 : corpus.word(offset - 1);
        int next = offset + 1 == corpus.start(sentence + 1) ? -1 : corpus.word(offset + 1);
        selfBigramCount += next == word ? 1 : 0;
        predecessorCounts[previous < 0 ? boundaryClass : classOf[previous]] +=
            previous == word ? 0 : 1;
        successorCounts[next < 0 ? boundaryClass : classOf[next]] += next == word ? 0 : 1;
      }
      return occurrences.getStart(word + 1) - occurrences.getStart(word);
    }

    private void updateCounts(int c, int count, int[] neighbours, int sign) {
      for (int d : neighbours) {
        bigramCounts[d][c] += sign * predecessorCounts[d];
        bigramCounts[c][d] += sign * successorCounts[d];
      }
      bigramCounts[c][c] += sign * selfBigramCount;
      classTokenCounts[c] += sign * count;
    }

    /// Returns the log-likelihood gain of adding the current word, now unassigned, to class `c`.
    private double computeGain(int c, int count, int[] neighbours) {
      double gain =
          computeXLogXDelta(
                  bigramCounts[c][c], predecessorCounts[c] + successorCounts[c] + selfBigramCount)
              - 2 * computeXLogXDelta(classTokenCounts[c], count);
      for (int d : neighbours) {
        gain +=
            d == c
                ? 0
                : computeXLogXDelta(bigramCounts[d][c], predecessorCounts[d])
                    + computeXLogXDelta(bigramCounts[c][d], successorCounts[d]);
      }
      return gain;
    }

    private static double computeXLogXDelta(int count, int increment) {
      return increment == 0 ? 0 : xLogX(count + increment) - xLogX(count);
    }
  }
}
