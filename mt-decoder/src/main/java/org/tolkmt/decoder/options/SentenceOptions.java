package org.tolkmt.decoder.options;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.tolkmt.api.decode.TranslationOption;
import org.tolkmt.api.text.Phrase;
import org.tolkmt.core.corpus.HeapVocabulary;

/// A sentence's translation options. The options of one span have consecutive indices, best first.
///
/// There is one layer of spans for each value of `remaining`, the number of [Prefix] words still to
/// be generated. Layer 0 holds the unconstrained options; without a prefix it is the only layer.
public final class SentenceOptions {
  /// The options of the empty sentence.
  public static final SentenceOptions EMPTY =
      new SentenceOptions(
          Phrase.of(new HeapVocabulary(List.of()), List.of()),
          new BitSet(),
          1,
          0,
          (remaining, start, end) -> Ranking.EMPTY);

  private final Phrase sentence;
  private final BitSet walls;
  private final int sourceLength;
  private final int maxSpanLength;
  private final TranslationOption[] options;
  private final float[] scores;
  private final float[] estimates;

  /// The first option index of each span, indexed by [#getSpanIndex].
  private final int[] firstOptions;

  /// For each layer, the best total score of the synthesized pairs that are needed to complete the
  /// prefix.
  private final float[] prefixCosts;

  @FunctionalInterface
  interface Lookup {
    /// Returns the translations of `[start, end)` when `remaining` prefix words are left, best
    /// first.
    Ranking findTranslations(int remaining, int start, int end);
  }

  SentenceOptions(
      Phrase sentence, BitSet walls, int maxSpanLength, int prefixLength, Lookup lookup) {
    this.sentence = sentence;
    this.walls = walls;
    this.maxSpanLength = maxSpanLength;
    sourceLength = sentence.length();
    firstOptions = new int[(prefixLength + 1) * sourceLength * maxSpanLength + 1];
    List<Ranking> spans = new ArrayList<>(firstOptions.length);
    for (int span = 0; span + 1 < firstOptions.length; span++) {
      spans.add(
          getSpanEnd(span) <= sourceLength
              ? lookup.findTranslations(
                  span / maxSpanLength / sourceLength, getSpanStart(span), getSpanEnd(span))
              : Ranking.EMPTY);
      firstOptions[span + 1] = firstOptions[span] + spans.get(span).size();
    }
    options = new TranslationOption[firstOptions[spans.size()]];
    scores = new float[options.length];
    estimates = new float[options.length];
    for (int span = 0; span < spans.size(); span++) {
      addOptions(spans.get(span), span);
    }
    prefixCosts = new float[prefixLength + 1];
    for (int remaining = 1; remaining <= prefixLength; remaining++) {
      prefixCosts[remaining] = computePrefixCost(remaining);
    }
  }

  private void addOptions(Ranking ranking, int span) {
    int first = firstOptions[span];
    System.arraycopy(ranking.scores, 0, scores, first, ranking.size());
    System.arraycopy(ranking.estimates, 0, estimates, first, ranking.size());
    int start = getSpanStart(span);
    int end = getSpanEnd(span);
    for (int k = 0; k < ranking.size(); k++) {
      options[first + k] = new TranslationOption(first + k, start, end, ranking.pairs[k]);
    }
  }

  /// Computes the prefix's future cost. Without it, pruning would favour hypotheses that have not
  /// yet reached a prefix word that no table generates.
  private float computePrefixCost(int remaining) {
    float best = Float.NEGATIVE_INFINITY;
    for (int option = getFirstOption(remaining, 0, 1);
        option < firstOptions[getSpanIndex(remaining + 1, 0, 1)];
        option++) {
      if (getRemainingAfter(remaining, option) < remaining) {
        best =
            Math.max(
                best,
                (options[option].pair().origin() == null ? scores[option] : 0)
                    + prefixCosts[getRemainingAfter(remaining, option)]);
      }
    }
    return best;
  }

  private int getSpanIndex(int remaining, int start, int end) {
    return (remaining * sourceLength + start) * maxSpanLength + end - start - 1;
  }

  private int getSpanStart(int span) {
    return span / maxSpanLength % sourceLength;
  }

  private int getSpanEnd(int span) {
    return getSpanStart(span) + span % maxSpanLength + 1;
  }

  public Phrase getSentence() {
    return sentence;
  }

  /// Returns the first wall after `position`, or the sentence length if there is none.
  public int findNextWall(int position) {
    int wall = walls.nextSetBit(position + 1);
    return wall < 0 ? sourceLength : wall;
  }

  public int getMaxSpanLength() {
    return maxSpanLength;
  }

  public List<TranslationOption> toList() {
    return Collections.unmodifiableList(Arrays.asList(options));
  }

  public TranslationOption get(int option) {
    return options[option];
  }

  public int getFirstOption(int remaining, int start, int end) {
    return firstOptions[getSpanIndex(remaining, start, end)];
  }

  /// Returns the exclusive end of the option indices of `[start, end)`.
  public int getOptionLimit(int remaining, int start, int end) {
    return firstOptions[getSpanIndex(remaining, start, end) + 1];
  }

  public float getScore(int option) {
    return scores[option];
  }

  public float getEstimate(int option) {
    return estimates[option];
  }

  public int getPrefixLength() {
    return prefixCosts.length - 1;
  }

  public int getRemainingAfter(int remaining, int option) {
    return remaining == 0 ? 0 : Math.max(0, remaining - options[option].pair().target().length());
  }

  public float getPrefixCost(int remaining) {
    return prefixCosts[remaining];
  }
}
