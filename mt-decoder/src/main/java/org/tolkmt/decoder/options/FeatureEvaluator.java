package org.tolkmt.decoder.options;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.decode.Feature;
import org.tolkmt.api.decode.JumpFeature;
import org.tolkmt.api.decode.LogLinearModel;
import org.tolkmt.api.decode.PhraseFeature;
import org.tolkmt.api.decode.PhrasePair;
import org.tolkmt.api.decode.StatefulFeature;
import org.tolkmt.api.decode.StatefulFeature.Scorer;
import org.tolkmt.api.decode.TranslationOption;
import org.tolkmt.api.search.FeatureVector;

/// Evaluates a model's features, grouped by type. Every score is a weighted sum. Not thread-safe.
public final class FeatureEvaluator {
  private final PhraseFeature[] phraseFeatures;
  private final JumpFeature[] jumpFeatures;
  private final StatefulFeature[] statefulFeatures;
  private final Scorer[] scorers;
  private final ScoreAccumulator[] phraseAccumulators;
  private final ScoreAccumulator[] jumpAccumulators;
  private final ScoreAccumulator[] statefulAccumulators;
  private final long[] initialStates;
  private final int denseSize;

  public FeatureEvaluator(LogLinearModel model) {
    phraseFeatures =
        filterTerms(model, PhraseFeature.class)
            .map(LogLinearModel.Term::feature)
            .toArray(PhraseFeature[]::new);
    jumpFeatures =
        filterTerms(model, JumpFeature.class)
            .map(LogLinearModel.Term::feature)
            .toArray(JumpFeature[]::new);
    statefulFeatures =
        filterTerms(model, StatefulFeature.class)
            .map(LogLinearModel.Term::feature)
            .toArray(StatefulFeature[]::new);
    scorers =
        Arrays.stream(statefulFeatures).map(StatefulFeature::newScorer).toArray(Scorer[]::new);
    phraseAccumulators = createAccumulators(model, PhraseFeature.class);
    jumpAccumulators = createAccumulators(model, JumpFeature.class);
    statefulAccumulators = createAccumulators(model, StatefulFeature.class);
    initialStates = new long[scorers.length];
    denseSize = model.weights().dense().length;
  }

  private static Stream<LogLinearModel.Term> filterTerms(
      LogLinearModel model, Class<? extends Feature> featureType) {
    return model.terms().stream().filter(term -> featureType.isInstance(term.feature()));
  }

  private static ScoreAccumulator[] createAccumulators(
      LogLinearModel model, Class<? extends Feature> featureType) {
    return filterTerms(model, featureType)
        .map(term -> new ScoreAccumulator(term, model.weights()))
        .toArray(ScoreAccumulator[]::new);
  }

  /// Returns the number of feature states per hypothesis.
  public int getStateCount() {
    return scorers.length;
  }

  /// Returns the context-independent score of `pair`.
  float scorePair(PhrasePair pair) {
    float sum = 0;
    for (int i = 0; i < phraseFeatures.length; i++) {
      phraseFeatures[i].score(pair, phraseAccumulators[i]);
      sum += phraseAccumulators[i].getAndReset();
    }
    return sum;
  }

  /// Estimates the score that [#extend] will add for `pair`. Estimates are assumed non-positive, so
  /// it returns early once the sum is at most `minScore`.
  float estimatePair(PhrasePair pair, float minScore) {
    float sum = 0;
    for (int i = 0; i < statefulFeatures.length && sum > minScore; i++) {
      statefulFeatures[i].estimate(pair, statefulAccumulators[i]);
      sum += statefulAccumulators[i].getAndReset();
    }
    return sum;
  }

  public float scoreJump(int previousEnd, int start) {
    float sum = 0;
    for (int i = 0; i < jumpFeatures.length; i++) {
      jumpFeatures[i].score(previousEnd, start, jumpAccumulators[i]);
      sum += jumpAccumulators[i].getAndReset();
    }
    return sum;
  }

  /// Starts a sentence, and writes the initial feature states to the first elements of `states`.
  public void startSentence(SentenceOptions options, long[] states) {
    for (int i = 0; i < scorers.length; i++) {
      initialStates[i] = scorers[i].start(options.getSentence(), options.toList());
      states[i] = initialStates[i];
    }
  }

  /** Appends an option, and advances {@code states} in place. */
  public float extend(long[] states, TranslationOption option) {
    float sum = 0;
    for (int i = 0; i < scorers.length; i++) {
      states[i] = scorers[i].extend(states[i], option, statefulAccumulators[i]);
      sum += statefulAccumulators[i].getAndReset();
    }
    return sum;
  }

  /// Estimates, from `states` alone, the score of translating `[start, end)` next.
  public float estimateSpan(long[] states, int start, int end) {
    float sum = 0;
    for (int i = 0; i < scorers.length; i++) {
      scorers[i].foresee(states[i], start, end, statefulAccumulators[i]);
      sum += statefulAccumulators[i].getAndReset();
    }
    return sum;
  }

  public float finish(long[] states) {
    float sum = 0;
    for (int i = 0; i < scorers.length; i++) {
      scorers[i].finish(states[i], statefulAccumulators[i]);
      sum += statefulAccumulators[i].getAndReset();
    }
    return sum;
  }

  /// Returns the unweighted feature values of a `derivation` of the current sentence.
  public FeatureVector computeFeatures(List<TranslationOption> derivation) {
    return recordFeatures(derivation, 0, derivation.size(), initialStates.clone());
  }

  /// Returns the unweighted feature values of each option of `derivation`.
  public List<FeatureVector> computeStepFeatures(List<TranslationOption> derivation) {
    long[] states = initialStates.clone();
    List<FeatureVector> steps = new ArrayList<>();
    for (int step = 0; step < derivation.size(); step++) {
      steps.add(recordFeatures(derivation, step, step + 1, states));
    }
    return steps;
  }

  private FeatureVector recordFeatures(
      List<TranslationOption> derivation, int from, int to, long[] states) {
    ScoreAccumulator.Recording recording = new ScoreAccumulator.Recording(denseSize);
    setRecording(recording);
    for (int step = from; step < to; step++) {
      TranslationOption option = derivation.get(step);
      scorePair(option.pair());
      scoreJump(step == 0 ? 0 : derivation.get(step - 1).end(), option.start());
      extend(states, option);
    }
    if (to == derivation.size()) {
      finish(states);
    }
    setRecording(null);
    return recording.toFeatureVector();
  }

  private void setRecording(ScoreAccumulator.@Nullable Recording recording) {
    for (ScoreAccumulator[] accumulators :
        List.of(phraseAccumulators, jumpAccumulators, statefulAccumulators)) {
      for (ScoreAccumulator accumulator : accumulators) {
        accumulator.setRecording(recording);
      }
    }
  }
}
