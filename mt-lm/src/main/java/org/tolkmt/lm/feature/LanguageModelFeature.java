package org.tolkmt.lm.feature;

import java.util.List;
import java.util.function.Function;
import org.tolkmt.api.decode.PhrasePair;
import org.tolkmt.api.decode.Scores;
import org.tolkmt.api.decode.StatefulFeature;
import org.tolkmt.api.decode.StatefulFeature.Scorer;
import org.tolkmt.api.decode.TranslationOption;
import org.tolkmt.api.lm.LanguageModel;
import org.tolkmt.api.lm.WordModelFeature;
import org.tolkmt.api.text.Phrase;
import org.tolkmt.api.text.Vocabulary;

/// The log probability of the id sequence that a translation's phrase pairs map to. The feature
/// state is the language model state.
class LanguageModelFeature implements StatefulFeature {
  private static final float LN_10 = (float) Math.log(10);

  private static final int OPTION_CACHE_BITS = 12;
  private static final int WORD_CACHE_BITS = 16;

  private final LanguageModel model;
  private final Function<PhrasePair, int[]> ids;
  private final float initialWeight;
  private final Function<PhrasePair, long[]> prescorer;

  /// `ids` maps a phrase pair to its sequence of `model` ids.
  LanguageModelFeature(LanguageModel model, Function<PhrasePair, int[]> ids, float initialWeight) {
    this.model = model;
    this.ids = ids;
    this.initialWeight = initialWeight;
    prescorer = pair -> PrescoredPhrase.of(ids.apply(pair), model);
  }

  /// The standard language model feature, whose sequence is the target words.
  static final class OfWords extends LanguageModelFeature implements WordModelFeature {
    OfWords(LanguageModel model, Vocabulary target, float initialWeight) {
      super(model, new TargetIds(target, model::id), initialWeight);
    }
  }

  public LanguageModel model() {
    return model;
  }

  @Override
  public float[] initialWeights() {
    return new float[] {initialWeight};
  }

  @Override
  public void estimate(PhrasePair pair, Scores out) {
    float log10 = 0;
    int state = model.emptyState();
    for (int id : ids.apply(pair)) {
      long step = model.step(state, id);
      log10 += LanguageModel.log10(step);
      state = LanguageModel.state(step);
    }
    out.add(0, log10 * LN_10);
  }

  @Override
  public CachingScorer newScorer() {
    return new CachingScorer();
  }

  /// Caches results by (state, option) and by (state, word). Hypotheses that differ only in
  /// coverage repeat the same queries, and most queries cause a CPU cache miss in the model.
  final class CachingScorer implements Scorer {
    private final StepCache optionCache = new StepCache(OPTION_CACHE_BITS);
    private final StepCache wordCache = new StepCache(WORD_CACHE_BITS);

    @Override
    public long start(Phrase sentence, List<TranslationOption> options) {
      optionCache.clear();
      return model.startState();
    }

    @Override
    public long extend(long state, TranslationOption option, Scores out) {
      long step = optionCache.get((int) state, option.index());
      if (step == StepCache.ABSENT) {
        step =
            optionCache.put(
                (int) state,
                option.index(),
                read((int) state, option.pair().getCachedValue(prescorer)));
      }
      out.add(0, LanguageModel.log10(step) * LN_10);
      return LanguageModel.state(step);
    }

    @Override
    public void finish(long state, Scores out) {
      read((int) state, model.endOfSentence(), out);
    }

    /// Adds the score of `id` after `state` to `out`, and returns the next state.
    int read(int state, int id, Scores out) {
      long step = step(state, id);
      out.add(0, LanguageModel.log10(step) * LN_10);
      return LanguageModel.state(step);
    }

    /// Scores words until the state equals that of the [PrescoredPhrase], usually after one or two,
    /// then adds the precomputed score of the remaining words.
    private long read(int previous, long[] phrase) {
      float log10 = 0;
      int state = previous;
      for (int i = 0; i < PrescoredPhrase.length(phrase); i++) {
        long step = step(state, PrescoredPhrase.word(phrase, i));
        log10 += LanguageModel.log10(step);
        state = LanguageModel.state(step);
        if (state == PrescoredPhrase.stateAfter(phrase, i)) {
          return LanguageModel.packStep(
              log10 + PrescoredPhrase.log10After(phrase, i),
              PrescoredPhrase.stateAfter(phrase, PrescoredPhrase.length(phrase) - 1));
        }
      }
      return LanguageModel.packStep(log10, state);
    }

    private long step(int state, int word) {
      long step = wordCache.get(state, word);
      return step == StepCache.ABSENT ? wordCache.put(state, word, model.step(state, word)) : step;
    }
  }
}
