package org.tolkmt.lm.feature;

import org.tolkmt.api.lm.LanguageModel;

/// A phrase scored without context, as two `long`s per word: its id, and a packed step with the
/// state after it and the score of the remaining words. The array is not wrapped, because another
/// indirection would cost the decoder a cache miss.
final class PrescoredPhrase {
  private PrescoredPhrase() {}

  static long[] of(int[] words, LanguageModel model) {
    long[] phrase = new long[2 * words.length];
    int state = model.emptyState();
    for (int i = 0; i < words.length; i++) {
      phrase[2 * i] = words[i];
      phrase[2 * i + 1] = model.step(state, words[i]);
      state = LanguageModel.state(phrase[2 * i + 1]);
    }
    float remainingLog10 = 0;
    for (int i = words.length - 1; i >= 0; i--) {
      long step = phrase[2 * i + 1];
      phrase[2 * i + 1] = LanguageModel.packStep(remainingLog10, LanguageModel.state(step));
      remainingLog10 += LanguageModel.log10(step);
    }
    return phrase;
  }

  static int length(long[] phrase) {
    return phrase.length / 2;
  }

  static int word(long[] phrase, int i) {
    return (int) phrase[2 * i];
  }

  static int stateAfter(long[] phrase, int i) {
    return LanguageModel.state(phrase[2 * i + 1]);
  }

  static float log10After(long[] phrase, int i) {
    return LanguageModel.log10(phrase[2 * i + 1]);
  }
}
