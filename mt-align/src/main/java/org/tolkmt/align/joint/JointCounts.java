package org.tolkmt.align.joint;

import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.io.Serializable;
import java.util.Arrays;
import org.tolkmt.align.em.EmIterations;
import org.tolkmt.align.em.FixedPoint;
import org.tolkmt.align.em.PairCounts;
import org.tolkmt.align.hmm.JumpDistribution;
import org.tolkmt.align.joint.Stems.Sentence;
import org.tolkmt.api.text.Corpus;

/// The expected counts of the E step, in [FixedPoint].
@SuppressWarnings("serial")
public final class JointCounts implements Serializable {

  /// Links with a lower posterior product are not counted, which keeps the table sparse. The prior
  /// keeps their probability above 0.
  private static final float MIN_POSTERIOR = 0.003f;

  /// K in the discount c · c / (c + K). Small counts are discounted most, because they are largely
  /// self-reinforced.
  private static final float DISCOUNT_CONSTANT = 2;

  /// The number of most frequent units that have their own jump distributions.
  private static final int LEXICALIZED_UNIT_COUNT = 2000;

  private final Long2LongOpenHashMap pairs = new Long2LongOpenHashMap();
  private final SideCounts source;
  private final SideCounts target;
  private long logLikelihood;
  private long tokenCount;

  @SuppressWarnings("serial")
  private static final class SideCounts implements Serializable {
    final long[] occurrences;
    final long[] jumps = JumpDistribution.allocateCounts(LEXICALIZED_UNIT_COUNT);

    SideCounts(Stems stems) {
      occurrences = new long[stems.size()];
    }

    void add(int[] units) {
      for (int unit : units) {
        occurrences[unit]++;
      }
    }

    void merge(SideCounts other) {
      FixedPoint.addAll(other.occurrences, occurrences);
      FixedPoint.addAll(other.jumps, jumps);
    }

    /// The M step for one side. Occurrences in excess of `alignedCounts` are attributed to NULL.
    JointSide estimate(Stems stems, double[] alignedCounts) {
      double[] nullCounts = new double[alignedCounts.length];
      Arrays.setAll(nullCounts, unit -> Math.max(0, occurrences[unit] - alignedCounts[unit]));
      return JointSide.estimate(stems, alignedCounts, nullCounts, JumpDistribution.estimate(jumps));
    }
  }

  public JointCounts(Stems sourceStems, Stems targetStems) {
    source = new SideCounts(sourceStems);
    target = new SideCounts(targetStems);
  }

  public void addPair(int sourceUnit, int targetUnit, float count) {
    pairs.addTo(PairCounts.toKey(sourceUnit, targetUnit), FixedPoint.of(count));
  }

  /// Counts the unit occurrences of a corpus whose links are added by [#addPair].
  public void addOccurrences(Corpus sourceUnits, Corpus targetUnits) {
    for (int pair = 0; pair < sourceUnits.size(); pair++) {
      source.add(sourceUnits.sentence(pair));
      target.add(targetUnits.sentence(pair));
    }
  }

  public JointCounts add(JointPosteriors posteriors, Sentence sourceWords, Sentence targetWords) {
    posteriors.compute(sourceWords, targetWords, target.jumps, source.jumps);
    for (int i = 0; i < sourceWords.length(); i++) {
      for (int j = 0; j < targetWords.length(); j++) {
        float agreement =
            posteriors.getForwardPosterior(i, j) * posteriors.getReversePosterior(i, j);
        if (agreement >= MIN_POSTERIOR) {
          addPair(sourceWords.units()[i], targetWords.units()[j], agreement);
        }
      }
    }
    source.add(sourceWords.units());
    target.add(targetWords.units());
    logLikelihood += FixedPoint.of(posteriors.getLogLikelihood());
    tokenCount += sourceWords.length() + targetWords.length();
    return this;
  }

  public JointCounts merge(JointCounts other) {
    PairCounts.addAll(other.pairs, pairs);
    source.merge(other.source);
    target.merge(other.target);
    logLikelihood += other.logLikelihood;
    tokenCount += other.tokenCount;
    return this;
  }

  public void logPerplexity(String taskName) {
    EmIterations.logPerplexity(taskName, FixedPoint.toDouble(logLikelihood), tokenCount);
  }

  /// The M step.
  public JointModel maximize(Stems sourceStems, Stems targetStems) {
    long[] keys = PairCounts.getSortedKeys(pairs);
    float[] counts = new float[keys.length];
    double[] sourceLinks = new double[sourceStems.size()];
    double[] targetLinks = new double[targetStems.size()];

    for (int k = 0; k < keys.length; k++) {
      counts[k] = (float) FixedPoint.toDouble(pairs.get(keys[k]));
      sourceLinks[PairCounts.getSource(keys[k])] += counts[k];
      targetLinks[PairCounts.getTarget(keys[k])] += counts[k];
      counts[k] *= counts[k] / (counts[k] + DISCOUNT_CONSTANT);
    }
    return new JointModel(
        source.estimate(sourceStems, sourceLinks),
        target.estimate(targetStems, targetLinks),
        PairCounts.of(keys, counts, Math.max(sourceLinks.length, targetLinks.length)));
  }
}
