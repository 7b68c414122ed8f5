package org.tolkmt.align.hmm;

import org.jspecify.annotations.Nullable;
import org.tolkmt.align.em.DirectionalAlignment;
import org.tolkmt.align.em.EmIterations;
import org.tolkmt.align.em.FixedPoint;
import org.tolkmt.align.em.Lexicon;
import org.tolkmt.align.model2.Model2;
import org.tolkmt.api.Context;
import org.tolkmt.api.text.Corpus;

/// One direction of the HMM (Vogel, Ney and Tillmann 1996), trained by forward-backward.
public final class HiddenMarkovModel {
  private static final float NULL_PROBABILITY = 0.2f;

  private final Corpus source;
  private final Corpus target;
  private final Context context;
  private Lexicon lexicon;
  private JumpDistribution jumps = JumpDistribution.estimate(JumpDistribution.allocateCounts(0));

  public HiddenMarkovModel(Corpus source, Corpus target, Model2 model1, Context context) {
    this.source = source;
    this.target = target;
    this.context = context;
    Lexicon.Counts counts = new Lexicon.Counts(source, target);
    int nullWord = source.vocabulary().size();
    model1.forEachCount(
        0,
        (e, f, count) -> {
          if (e == nullWord) {
            counts.addNullCount(f, count);
          } else {
            counts.add(e, f, count);
          }
        });
    lexicon = counts.normalize();
  }

  public Lexicon getLexicon() {
    return lexicon;
  }

  public void train(int iterations) {
    int[] pairs = EmIterations.selectTrainingPairs(source, target, EmIterations.MAX_LENGTH);
    for (int iteration = 1; iteration <= iterations; iteration++) {
      String taskName = "HMM, iteration " + iteration;
      Worker sum =
          EmIterations.accumulate(
              taskName,
              pairs.length,
              context,
              Worker::new,
              (worker, k) -> worker.addExpectedCounts(pairs[k]),
              Worker::merge);
      EmIterations.logPerplexity(taskName, FixedPoint.toDouble(sum.logLikelihood), sum.tokenCount);
      lexicon = sum.translations.normalize();
      jumps = JumpDistribution.estimate(sum.jumpCounts);
    }
  }

  /// Aligns each target token to the position with the highest posterior, which gives a lower error
  /// rate than the Viterbi path.
  public DirectionalAlignment decodePosteriors() {
    DirectionalAlignment alignment = new DirectionalAlignment(target, context);
    int[] pairs = EmIterations.selectPairs(source, target, Integer.MAX_VALUE);
    EmIterations.accumulate(
        "Aligning words",
        pairs.length,
        context,
        Worker::new,
        (worker, k) -> worker.alignPair(pairs[k], alignment),
        (a, b) -> a);
    return alignment;
  }

  private final class Worker {
    final Lexicon.Counts translations = new Lexicon.Counts(source, target);
    final long[] jumpCounts = JumpDistribution.allocateCounts(0);
    long logLikelihood;
    long tokenCount;
    private final ForwardBackward forwardBackward = new ForwardBackward(jumps, NULL_PROBABILITY);

    private double run(int[] e, int[] f, long @Nullable [] expectedJumps) {
      forwardBackward.prepare(e, f);
      lexicon.fillEmissions(
          e, f, forwardBackward.getEmissions(), forwardBackward.getNullEmissions());
      return forwardBackward.run(expectedJumps);
    }

    void addExpectedCounts(int pair) {
      int[] e = source.sentence(pair);
      int[] f = target.sentence(pair);

      logLikelihood += FixedPoint.of(run(e, f, jumpCounts));
      tokenCount += f.length;

      for (int j = 0; j < f.length; j++) {
        double nullPosterior = 1;
        for (int i = 0; i < e.length; i++) {
          translations.add(e[i], f[j], forwardBackward.getPosterior(j, i));
          nullPosterior -= forwardBackward.getPosterior(j, i);
        }
        translations.addNullCount(f[j], nullPosterior);
      }
    }

    void alignPair(int pair, DirectionalAlignment alignment) {
      run(source.sentence(pair), target.sentence(pair), null);
      for (int j = 0; j < target.length(pair); j++) {
        int best = 0;
        double nullPosterior = 1;
        for (int i = 0; i < source.length(pair); i++) {
          best =
              forwardBackward.getPosterior(j, i) > forwardBackward.getPosterior(j, best) ? i : best;
          nullPosterior -= forwardBackward.getPosterior(j, i);
        }
        alignment.set(
            pair,
            j,
            forwardBackward.getPosterior(j, best) > nullPosterior
                ? best
                : DirectionalAlignment.NONE);
      }
    }

    Worker merge(Worker other) {
      translations.merge(other.translations);
      FixedPoint.addAll(other.jumpCounts, jumpCounts);
      logLikelihood += other.logLikelihood;
      tokenCount += other.tokenCount;
      return this;
    }
  }
}
