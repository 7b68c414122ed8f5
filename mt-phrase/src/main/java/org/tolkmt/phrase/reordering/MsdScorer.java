package org.tolkmt.phrase.reordering;

import java.util.List;
import org.tolkmt.api.decode.Scores;
import org.tolkmt.api.decode.StatefulFeature;
import org.tolkmt.api.decode.TranslationOption;
import org.tolkmt.api.text.Phrase;

/// Scores each phrase transition in both directions: backward for the current pair and forward for
/// the previous pair. The state is the index of the last option.
public final class MsdScorer implements StatefulFeature.Scorer {
  private static final int NO_OPTION = -1;

  private final OptionOrientations options;

  public MsdScorer(OptionOrientations options) {
    this.options = options;
  }

  @Override
  public long start(Phrase sentence, List<TranslationOption> all) {
    options.clear(all.size());
    return NO_OPTION;
  }

  @Override
  public long extend(long state, TranslationOption option, Scores out) {
    options.addScore(
        options.load(option),
        scoreForward((int) state, option.start(), option.end(), out).backwardIndex(),
        out);
    return option.index();
  }

  @Override
  public void foresee(long state, int start, int end, Scores out) {
    scoreForward((int) state, start, end, out);
  }

  /// Adds the forward score of the option `previous`, and returns the transition's orientation.
  private Orientation scoreForward(int previous, int start, int end, Scores out) {
    if (previous == NO_OPTION) {
      return Orientation.ofSpans(0, 0, start, end);
    }
    Orientation orientation =
        Orientation.ofSpans(options.start(previous), options.end(previous), start, end);
    options.addScore(previous, orientation.forwardIndex(), out);
    return orientation;
  }
}
