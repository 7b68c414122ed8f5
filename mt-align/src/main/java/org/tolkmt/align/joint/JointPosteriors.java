package org.tolkmt.align.joint;

import org.jspecify.annotations.Nullable;
import org.tolkmt.align.hmm.ForwardBackward;
import org.tolkmt.align.joint.Stems.Sentence;

/// The link posteriors of both directions, for one sentence pair at a time. Not thread-safe.
public final class JointPosteriors {
  private static final float NULL_PROBABILITY = 0.15f;

  /// The pseudo-count of a word pair with equal cognate keys.
  private static final float COGNATE_PSEUDO_COUNT = 1;

  private final JointModel model;
  private final ForwardBackward forward;
  private final ForwardBackward reverse;
  private double logLikelihood;

  JointPosteriors(JointModel model) {
    this.model = model;
    forward = new ForwardBackward(model.getTarget().jumps(), NULL_PROBABILITY);
    reverse = new ForwardBackward(model.getSource().jumps(), NULL_PROBABILITY);
  }

  /// Runs both directions on non-empty sentences. Adds the expected jump counts to `forwardJumps`
  /// and `reverseJumps` unless they are null.
  void compute(
      Sentence source,
      Sentence target,
      long @Nullable [] forwardJumps,
      long @Nullable [] reverseJumps) {
    forward.prepare(source.units(), target.units());
    reverse.prepare(target.units(), source.units());
    for (int i = 0; i < source.length(); i++) {
      reverse.getNullEmissions()[i] = model.getSource().nullProbabilities()[source.units()[i]];
      fillEmissions(i, source, target);
    }
    for (int j = 0; j < target.length(); j++) {
      forward.getNullEmissions()[j] = model.getTarget().nullProbabilities()[target.units()[j]];
    }
    logLikelihood = forward.run(forwardJumps) + reverse.run(reverseJumps);
  }

  /// Fills the emissions of source word `i` in both directions, with one lookup per word pair.
  private void fillEmissions(int i, Sentence source, Sentence target) {
    int e = source.units()[i];
    int cognateKey = source.cognateKeys()[i];
    float scale = model.getSource().scales()[e];
    float prior = model.getSource().priors()[e];
    float[] targetScales = model.getTarget().scales();
    float[] targetPriors = model.getTarget().priors();
    for (int j = 0; j < target.length(); j++) {
      int f = target.units()[j];
      float count =
          model.getPairCounts().get(e, f)
              + (cognateKey == target.cognateKeys()[j] ? COGNATE_PSEUDO_COUNT : 0);
      forward.getEmissions()[j * source.length() + i] = (count + targetPriors[f]) * scale;
      reverse.getEmissions()[i * target.length() + j] = (count + prior) * targetScales[f];
    }
  }

  /// Returns the posterior that target word `j` aligns to source word `i`.
  float getForwardPosterior(int i, int j) {
    return forward.getPosterior(j, i);
  }

  /// Returns the posterior that source word `i` aligns to target word `j`.
  float getReversePosterior(int i, int j) {
    return reverse.getPosterior(i, j);
  }

  /// Returns ln p(target | source) + ln p(source | target).
  double getLogLikelihood() {
    return logLikelihood;
  }

  /// Returns the mean per-token log-likelihood ratio of the model to a NULL-only model, in nats.
  double computeMeanLogRatio(int sourceLength, int targetLength) {
    double logRatio = logLikelihood;
    for (int i = 0; i < sourceLength; i++) {
      logRatio -= Math.log(reverse.getNullEmissions()[i]);
    }
    for (int j = 0; j < targetLength; j++) {
      logRatio -= Math.log(forward.getNullEmissions()[j]);
    }
    return logRatio / (sourceLength + targetLength);
  }
}
