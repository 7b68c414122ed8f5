package org.tolkmt.pipeline.corrections;

import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import java.util.List;
import org.tolkmt.api.align.Link;
import org.tolkmt.api.decode.PhrasePair;
import org.tolkmt.api.decode.Scores;
import org.tolkmt.api.decode.StatefulFeature;
import org.tolkmt.api.decode.TranslationOption;
import org.tolkmt.api.text.Phrase;
import org.tolkmt.api.text.Vocabulary;

/// Rewards the word pairs of corrections. Each link scores p(target | source) * rank / (rank +
/// 300), where rank is the source word's frequency rank, because a document translates rare terms
/// consistently, but not function words. It is stateless, but is a scorer because the probabilities
/// change between sentences.
final class CorrectionScorer implements StatefulFeature.Scorer {
  /// The frequency rank at which a link's weight is 0.5.
  private static final double HALF_WEIGHT_RANK = 300;

  private static final double UNSCORED = -1;

  private final CorrectionFeature feature;
  private final Int2DoubleOpenHashMap scoreByOption = new Int2DoubleOpenHashMap();
  private CorrectionCache cache;

  CorrectionScorer(CorrectionFeature feature) {
    this.feature = feature;
    cache = feature.getCache();
    scoreByOption.defaultReturnValue(UNSCORED);
  }

  @Override
  public long start(Phrase sentence, List<TranslationOption> options) {
    cache = feature.getCache();
    scoreByOption.clear();
    return 0;
  }

  @Override
  public long extend(long state, TranslationOption option, Scores out) {
    feature.estimate(option.pair(), out);
    double value = scoreByOption.get(option.index());
    if (value == UNSCORED) {
      value = computeLexicalScore(option.pair());
      scoreByOption.put(option.index(), value);
    }
    out.add(CorrectionFeature.LEXICAL_INDEX, (float) value);
    return state;
  }

  private double computeLexicalScore(PhrasePair pair) {
    double sum = 0;
    for (int link : pair.links()) {
      String word = pair.source().word(Link.source(link));
      double probability = cache.estimateProbability(word, pair.target().word(Link.target(link)));
      if (probability > 0) {
        int rank = feature.getSourceRanks().id(word);
        sum += probability * (rank == Vocabulary.UNKNOWN ? 1 : rank / (rank + HALF_WEIGHT_RANK));
      }
    }
    return sum;
  }
}
