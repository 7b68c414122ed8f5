package org.tolkmt.phrase.reordering;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.function.Function;
import org.tolkmt.api.decode.PhrasePair;
import org.tolkmt.api.decode.Scores;
import org.tolkmt.api.decode.TranslationOption;

/// Caches the source span and the orientation scores of each translation option of a sentence, in
/// one flat array. Not thread-safe.
public final class OptionOrientations {
  /// A row holds the six scores as float bits, then the span. An end of 0 marks an unloaded row.
  private static final int START = OrientationTable.VALUE_COUNT;

  private static final int END = START + 1;
  private static final int ROW_SIZE = END + 1;

  private final Function<PhrasePair, float[]> logProbabilities;
  private int[] rows = {};

  public OptionOrientations(Function<PhrasePair, float[]> logProbabilities) {
    this.logProbabilities = logProbabilities;
  }

  /// Resets the cache for a sentence with `optionCount` options.
  void clear(int optionCount) {
    rows = IntArrays.grow(rows, optionCount * ROW_SIZE, 0);
    Arrays.fill(rows, 0, optionCount * ROW_SIZE, 0);
  }

  /// Loads the row of `option` if necessary, and returns the index that the other methods take.
  int load(TranslationOption option) {
    int row = option.index() * ROW_SIZE;
    if (rows[row + END] == 0) {
      float[] values = option.pair().getCachedValue(logProbabilities);
      for (int i = 0; i < values.length; i++) {
        rows[row + i] = Float.floatToRawIntBits(values[i]);
      }
      rows[row + START] = option.start();
      rows[row + END] = option.end();
    }
    return option.index();
  }

  int start(int option) {
    return rows[option * ROW_SIZE + START];
  }

  int end(int option) {
    return rows[option * ROW_SIZE + END];
  }

  void addScore(int option, int featureIndex, Scores out) {
    out.add(featureIndex, Float.intBitsToFloat(rows[option * ROW_SIZE + featureIndex]));
  }
}
