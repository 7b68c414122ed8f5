package org.tolkmt.decoder.options;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.align.Link;
import org.tolkmt.api.decode.LogLinearModel;
import org.tolkmt.api.decode.OptionSource;
import org.tolkmt.api.decode.PhrasePair;
import org.tolkmt.api.search.DecoderInput;
import org.tolkmt.api.text.Phrase;

/// Collects the translation options of every span of a sentence, subject to its constraints. Not
/// thread-safe.
public final class OptionCollector {
  /// The origin of forced translations. It is non-null, so they get no unknown word penalty.
  private static final OptionSource FORCED_ORIGIN = OptionSource.none();

  private final LogLinearModel model;
  private final PairRanker ranker;

  public OptionCollector(LogLinearModel model, PairRanker ranker) {
    this.model = model;
    this.ranker = ranker;
  }

  public SentenceOptions collect(DecoderInput input) {
    SpanLookup lookup = new SpanLookup(input);
    int maxLength =
        input.forcedSpans().stream()
            .mapToInt(span -> span.end() - span.start())
            .reduce(ranker.getMaxSourceLength(), Math::max);
    BitSet walls = new BitSet();
    input.walls().forEach(walls::set);
    return new SentenceOptions(lookup.sentence, walls, maxLength, lookup.prefix.length(), lookup);
  }

  private final class SpanLookup implements SentenceOptions.Lookup {
    final Phrase sentence;
    final Prefix prefix;
    private final Map<Integer, DecoderInput.ForcedSpan> forcedSpansByStart = new HashMap<>();
    private final BitSet forcedWords = new BitSet();
    private final Map<Phrase, List<ScoredPair>> unprunedPairs = new HashMap<>();

    SpanLookup(DecoderInput input) {
      sentence = Phrase.of(model.source(), input.words());
      prefix = new Prefix(Phrase.of(model.target(), input.prefix()), sentence.length());
      for (DecoderInput.ForcedSpan span : input.forcedSpans()) {
        forcedSpansByStart.put(span.start(), span);
        forcedWords.set(span.start(), span.end());
      }
    }

    @Override
    public Ranking findTranslations(int remainingPrefixLength, int start, int end) {
      int nextForced = forcedWords.nextSetBit(start);
      if (nextForced >= 0 && nextForced < end) {
        DecoderInput.ForcedSpan span = forcedSpansByStart.get(start);
        return span == null || span.end() != end
            ? Ranking.EMPTY
            : new Ranking(createForcedPairs(span, remainingPrefixLength));
      }
      Phrase source = sentence.slice(start, end);
      if (remainingPrefixLength > 0) {
        return new Ranking(findPrefixPairs(source, prefix.length() - remainingPrefixLength));
      }
      Ranking best = ranker.rankBest(source);
      return best.size() == 0 && source.length() == 1
          ? new Ranking(addCopyIfEmpty(source, List.of()))
          : best;
    }

    /// Returns `pairs`, or a copy option if `source` is one word without any. Since every word then
    /// has an option, every hypothesis can be completed.
    private List<ScoredPair> addCopyIfEmpty(Phrase source, List<ScoredPair> pairs) {
      return pairs.isEmpty() && source.length() == 1
          ? List.of(synthesizePair(null, source, source.words()))
          : pairs;
    }

    private List<ScoredPair> createForcedPairs(
        DecoderInput.ForcedSpan span, int remainingPrefixLength) {
      Phrase source = sentence.slice(span.start(), span.end());
      ScoredPair forcedPair = synthesizePair(FORCED_ORIGIN, source, span.target());
      if (remainingPrefixLength == 0) {
        return List.of(forcedPair);
      }
      int prefixPosition = prefix.length() - remainingPrefixLength;
      ScoredPair afterPrefix =
          synthesizePair(null, source, prefix.concatRemainder(prefixPosition, span.target()));
      return prefix.matches(prefixPosition, forcedPair.pair().target())
          ? List.of(forcedPair, afterPrefix)
          : List.of(afterPrefix);
    }

    private List<ScoredPair> findPrefixPairs(Phrase source, int prefixPosition) {
      List<ScoredPair> pairs = new ArrayList<>();
      for (ScoredPair pair :
          unprunedPairs.computeIfAbsent(source, key -> addCopyIfEmpty(key, ranker.rankAll(key)))) {
        if (prefix.matches(prefixPosition, pair.pair().target())) {
          pairs.add(pair);
        }
      }
      if (source.length() == 1) {
        pairs.add(synthesizePair(null, source, prefix.getWord(prefixPosition)));
        pairs.add(synthesizePair(null, source, prefix.concatRemainder(prefixPosition, List.of())));
      }
      return pairs;
    }

    /// Creates a scored pair that is in no phrase table. It is aligned monotonically, with the
    /// excess words of the longer side aligned to the last word of the shorter.
    private ScoredPair synthesizePair(
        @Nullable OptionSource origin, Phrase source, List<String> target) {
      int[] links = new int[target.isEmpty() ? 0 : Math.max(source.length(), target.size())];
      Arrays.setAll(
          links, k -> Link.of(Math.min(k, source.length() - 1), Math.min(k, target.size() - 1)));
      return ranker.scorePair(
          new PhrasePair(origin, source, Phrase.of(model.target(), target), links, new float[0]));
    }
  }
}
