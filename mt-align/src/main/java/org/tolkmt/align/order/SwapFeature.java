package org.tolkmt.align.order;

import java.util.Arrays;
import java.util.List;
import org.tolkmt.api.decode.Scores;
import org.tolkmt.api.decode.StatefulFeature;
import org.tolkmt.api.decode.TranslationOption;
import org.tolkmt.api.text.Phrase;

/// Scores the summed log odds and the count of the source word pairs that a translation swaps. The
/// state is the coverage: the first uncovered position, and a bit mask from that position.
final class SwapFeature implements StatefulFeature {
  private static final int WINDOW = SwapClassifier.MAX_DISTANCE;

  private final WordOrder model;

  SwapFeature(WordOrder model) {
    this.model = model;
  }

  @Override
  public float[] initialWeights() {
    return new float[] {0.2f, 0.1f};
  }

  @Override
  public Scorer newScorer() {
    return new Scorer() {
      // Cached log odds, indexed by word and distance to the earlier word; NaN if not yet computed.
      private float[] odds = {};

      private SwapClassifier.Sentence words = model.encodeSentence(new int[0]);

      @Override
      public long start(Phrase sentence, List<TranslationOption> options) {
        words = model.encodeSentence(sentence.words());
        odds = new float[sentence.length() * WINDOW];
        Arrays.fill(odds, Float.NaN);
        return 0;
      }

      @Override
      public long extend(long state, TranslationOption option, Scores out) {
        foresee(state, option.start(), option.end(), out);
        int gap = (int) (state >>> WINDOW);
        long covered = state & ((1L << WINDOW) - 1);
        for (int j = Math.max(gap, option.start()); j < option.end() && j - gap < WINDOW; j++) {
          covered |= 1L << (j - gap);
        }
        int shift = Long.numberOfTrailingZeros(~covered);
        return (long) (gap + shift) << WINDOW | covered >>> shift;
      }

      @Override
      public void foresee(long state, int start, int end, Scores out) {
        int gap = (int) (state >>> WINDOW);
        float sum = 0;
        int pairCount = 0;
        for (int i = gap; i < start && i - gap < WINDOW; i++) {
          for (int j = start; (state >>> (i - gap) & 1) == 0 && j < end && j - i < WINDOW; j++) {
            int index = j * WINDOW + j - i;
            if (Float.isNaN(odds[index])) {
              odds[index] = words.computeLogOdds(i, j);
            }
            sum += odds[index];
            pairCount++;
          }
        }
        out.add(0, sum);
        out.add(1, pairCount);
      }
    };
  }
}
