package org.tolkmt.lm.feature;

import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.tolkmt.api.decode.PhrasePair;
import org.tolkmt.api.text.Vocabulary;

/// Maps the target words of a phrase pair to language model ids. Thread-safe.
final class TargetIds implements Function<PhrasePair, int[]> {
  private final ToIntFunction<String> lookup;

  /// By target word, the model id plus 1, or 0 if not cached. Data races are benign.
  private final int[] cache;

  TargetIds(Vocabulary target, ToIntFunction<String> lookup) {
    this.lookup = lookup;
    cache = new int[target.size()];
  }

  @Override
  public int[] apply(PhrasePair pair) {
    int[] ids = new int[pair.target().length()];
    for (int i = 0; i < ids.length; i++) {
      int word = pair.target().id(i);
      int id = word == Vocabulary.UNKNOWN ? 0 : cache[word];
      if (id == 0) {
        id = lookup.applyAsInt(pair.target().word(i)) + 1;
        if (word != Vocabulary.UNKNOWN) {
          cache[word] = id;
        }
      }
      ids[i] = id - 1;
    }
    return ids;
  }
}
