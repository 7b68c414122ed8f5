package org.tolkmt.api.lm;

import java.util.List;

/// Scores words from left to right. The history is represented by an `int` state that the caller
/// keeps; equal states give equal probabilities to every continuation. Thread-safe.
public interface LanguageModel {
  /// Returns the id of `word` in this model's vocabulary, or [#unknownWord] if it is absent.
  int id(String word);

  /// Returns the id that all out-of-vocabulary words share.
  int unknownWord();

  /// Returns the id of the end-of-sentence symbol, which [#id] never returns.
  int endOfSentence();

  /// Returns the state at the start of a sentence.
  int startState();

  /// Returns the state of the empty history, for scoring out of context.
  int emptyState();

  /// Scores the word id `word` in `state`. Unpack the result with [#log10] and [#state].
  long step(int state, int word);

  /// Returns the word's log10 probability from `step`, a result of [#step].
  static float log10(long step) {
    return Float.intBitsToFloat((int) step);
  }

  /// Returns the state after the word from `step`, a result of [#step].
  static int state(long step) {
    return (int) (step >>> 32);
  }

  /// Packs the probability `log10` and the next `state` into a result of [#step].
  static long packStep(float log10, int state) {
    return (long) state << 32 | Integer.toUnsignedLong(Float.floatToRawIntBits(log10));
  }

  /// Returns the log10 probability of the tokens of `sentence`, including the end-of-sentence
  /// symbol.
  default double score(List<String> sentence) {
    double total = 0;
    int state = startState();
    for (String word : sentence) {
      long step = step(state, id(word));
      total += log10(step);
      state = state(step);
    }
    return total + log10(step(state, endOfSentence()));
  }

  /// Returns the log10 probability of each id in `words`, a concatenation of sentences that each
  /// end with [#endOfSentence]. This can be several times faster than repeated calls of [#step].
  default float[] score(int[] words) {
    float[] log10s = new float[words.length];
    int start = startState();
    int state = start;
    for (int i = 0; i < words.length; i++) {
      long step = step(state, words[i]);
      log10s[i] = log10(step);
      state = words[i] == endOfSentence() ? start : state(step);
    }
    return log10s;
  }
}
