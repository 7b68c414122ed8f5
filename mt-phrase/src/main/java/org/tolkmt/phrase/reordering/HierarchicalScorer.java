package org.tolkmt.phrase.reordering;

import java.util.List;
import org.tolkmt.api.decode.Scores;
import org.tolkmt.api.decode.StatefulFeature;
import org.tolkmt.api.decode.TranslationOption;
import org.tolkmt.api.text.Phrase;

/// Scores orientations relative to blocks of phrases. The preceding block is the top of a
/// shift-reduce stack. The following block is not yet known, and is treated as adjacent if the
/// coverage still allows that. The state packs the stack id and the index of the last option.
public final class HierarchicalScorer implements StatefulFeature.Scorer {
  private static final int NO_OPTION = -1;

  private final OptionOrientations options;
  private final BlockStacks stacks = new BlockStacks();

  public HierarchicalScorer(OptionOrientations options) {
    this.options = options;
  }

  @Override
  public long start(Phrase sentence, List<TranslationOption> all) {
    options.clear(all.size());
    stacks.clear(sentence.length());
    return packState(BlockStacks.INITIAL, NO_OPTION);
  }

  private static long packState(int stack, int option) {
    return (long) stack << 32 | Integer.toUnsignedLong(option);
  }

  @Override
  public long extend(long state, TranslationOption option, Scores out) {
    int stack = (int) (state >>> 32);
    foresee(state, option.start(), option.end(), out);
    options.addScore(
        options.load(option),
        Orientation.ofSpans(stacks.start(stack), stacks.end(stack), option.start(), option.end())
            .backwardIndex(),
        out);
    return packState(stacks.push(stack, option.start(), option.end()), option.index());
  }

  @Override
  public void foresee(long state, int start, int end, Scores out) {
    int previous = (int) state;
    if (previous != NO_OPTION) {
      boolean isForward = start >= options.end(previous);
      boolean blocked =
          stacks.covers(
              (int) (state >>> 32),
              isForward ? options.end(previous) : options.start(previous) - 1);
      options.addScore(
          previous,
          (blocked
                  ? Orientation.DISCONTINUOUS
                  : isForward ? Orientation.MONOTONE : Orientation.SWAP)
              .forwardIndex(),
          out);
    }
  }
}
