package org.tolkmt.phrase.reordering;

import java.util.Arrays;
import java.util.function.Function;
import org.tolkmt.api.decode.PhrasePair;
import org.tolkmt.api.decode.StatefulFeature;
import org.tolkmt.core.corpus.PhraseHash;

/// The lexicalized reordering feature: the log probabilities of the backward and then the forward
/// orientations, each in the order of [Orientation].
public final class MsdFeature implements StatefulFeature {
  private static final float INITIAL_WEIGHT = 0.3f;

  private final OrientationTable table;
  private final Function<OptionOrientations, Scorer> scorerFactory;
  private final Function<PhrasePair, float[]> logProbabilities;

  public MsdFeature(OrientationTable table, Function<OptionOrientations, Scorer> scorerFactory) {
    this.scorerFactory = scorerFactory;
    this.table = table;
    logProbabilities = this::lookUp;
  }

  public OrientationTable table() {
    return table;
  }

  /// As in Moses, a pair that is not in the table scores 0.
  private float[] lookUp(PhrasePair pair) {
    double[] found = table.find(PhraseHash.of(pair.source()), PhraseHash.of(pair.target()));
    float[] scores = new float[OrientationTable.VALUE_COUNT];
    for (int i = 0; found != null && i < scores.length; i++) {
      scores[i] = (float) found[i];
    }
    return scores;
  }

  @Override
  public float[] initialWeights() {
    float[] weights = new float[OrientationTable.VALUE_COUNT];
    Arrays.fill(weights, INITIAL_WEIGHT);
    return weights;
  }

  @Override
  public Scorer newScorer() {
    return scorerFactory.apply(new OptionOrientations(logProbabilities));
  }
}
