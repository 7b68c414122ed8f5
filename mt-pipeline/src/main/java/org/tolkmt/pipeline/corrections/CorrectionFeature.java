package org.tolkmt.pipeline.corrections;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.decode.LogLinearModel;
import org.tolkmt.api.decode.OptionSource;
import org.tolkmt.api.decode.PhrasePair;
import org.tolkmt.api.decode.Scores;
import org.tolkmt.api.decode.StatefulFeature;
import org.tolkmt.api.decode.StatefulFeature.Scorer;
import org.tolkmt.api.text.Phrase;
import org.tolkmt.api.text.Vocabulary;
import org.tolkmt.core.corpus.FrequencyRanks;

/// Supplies the phrase pairs of a [CorrectionCache] as translation options, and rewards its word
/// pairs through a [CorrectionScorer].
public final class CorrectionFeature implements StatefulFeature, OptionSource {
  public static final String NAME = "corrections";

  private static final int MAX_SOURCE_LENGTH = 7;
  private static final int MAX_OPTIONS = 5;

  /// A cached pair has no phrase table scores, so a length penalty approximates those of a rare
  /// pair.
  private static final int LENGTH_INDEX = 0;

  private static final int UNKNOWN_WORD_INDEX = 1;
  static final int LEXICAL_INDEX = 2;

  /// Multiples of the L1 norm of the phrase table's weights, tuned on Europarl's development set.
  private static final float[] WEIGHTS = {-1, 8, 5};

  private final LogLinearModel model;
  private final float weightScale;
  private volatile CorrectionCache cache = new CorrectionCache();
  private @Nullable Vocabulary sourceRanks;

  CorrectionFeature(LogLinearModel model) {
    this.model = model;
    float norm = 0;
    for (LogLinearModel.Term table :
        model.terms().stream()
            .filter(term -> term.feature() instanceof OptionSource)
            .limit(1)
            .toList()) {
      for (float weight : table.getDenseValues(model.weights())) {
        norm += Math.abs(weight);
      }
    }
    weightScale = norm;
  }

  CorrectionCache getCache() {
    return cache;
  }

  /** The source words with frequency ranks as ids. Computed on first use. */
  synchronized Vocabulary getSourceRanks() {
    if (sourceRanks == null) {
      sourceRanks = FrequencyRanks.rankSourceWords(model);
    }
    return sourceRanks;
  }

  void setCache(CorrectionCache other) {
    cache = other;
  }

  @Override
  public float[] initialWeights() {
    float[] weights = WEIGHTS.clone();
    for (int i = 0; i < weights.length; i++) {
      weights[i] *= weightScale;
    }
    return weights;
  }

  @Override
  public int maxSourceLength() {
    return MAX_SOURCE_LENGTH;
  }

  @Override
  public boolean isMutable() {
    return true;
  }

  @Override
  public void translate(Phrase source, Consumer<PhrasePair> out) {
    cache.getTranslations(source.words()).stream()
        .limit(MAX_OPTIONS)
        .forEach(entry ->
            out.accept(
                new PhrasePair(
                    this,
                    source,
                    Phrase.of(model.target(), entry.target()),
                    entry.links(),
                    new float[0])));
  }

  @Override
  public void estimate(PhrasePair pair, Scores out) {
    if (pair.origin() == this) {
      out.add(LENGTH_INDEX, pair.source().length() + pair.target().length() - 2f);
      out.add(UNKNOWN_WORD_INDEX, pair.source().hasUnknownWord() ? 1 : 0);
    }
  }

  @Override
  public Scorer newScorer() {
    return new CorrectionScorer(this);
  }
}
