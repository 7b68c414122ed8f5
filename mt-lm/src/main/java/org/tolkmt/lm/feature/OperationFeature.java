package org.tolkmt.lm.feature;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.tolkmt.api.align.SentencePair;
import org.tolkmt.api.decode.PhrasePair;
import org.tolkmt.api.decode.Scores;
import org.tolkmt.api.decode.StatefulFeature;
import org.tolkmt.api.decode.TranslationOption;
import org.tolkmt.api.lm.LanguageModel;
import org.tolkmt.api.text.Phrase;

/// Scores [Operations]. The state packs the language model state (32 bits), the source cursor (16
/// bits) and the frontier (16 bits).
final class OperationFeature implements StatefulFeature {
  private final LanguageModel model;
  private final Function<PhrasePair, OperationSequence> sequenceFactory = this::buildSequence;
  private final LanguageModelFeature phraseInternal;
  private final Map<String, Integer> jumpIds = new HashMap<>();

  /// A phrase pair's operations as model ids, with source positions relative to the pair's start.
  @SuppressWarnings("ArrayRecordComponent")
  private record OperationSequence(int[] ids, int first, int cursor, int frontier) {}

  OperationFeature(LanguageModel model) {
    this.model = model;
    phraseInternal =
        new LanguageModelFeature(model, pair -> pair.getCachedValue(sequenceFactory).ids, 0.2f);
    Stream.of(Operations.GAP, Operations.BACK, Operations.FORWARD)
        .forEach(name -> jumpIds.put(name, model.id(name)));
  }

  private OperationSequence buildSequence(PhrasePair pair) {
    Operations operations =
        new Operations(
            new SentencePair(toWordIds(pair.source()), toWordIds(pair.target()), pair.links()));
    int[] ids = new int[operations.names.size()];
    Arrays.setAll(ids, k -> model.id(operations.names.get(k)));
    return new OperationSequence(ids, operations.first, operations.cursor, operations.frontier);
  }

  private static int[] toWordIds(Phrase phrase) {
    int[] ids = new int[phrase.length()];
    Arrays.setAll(ids, phrase::id);
    return ids;
  }

  @Override
  public float[] initialWeights() {
    return phraseInternal.initialWeights();
  }

  @Override
  public void estimate(PhrasePair pair, Scores out) {
    phraseInternal.estimate(pair, out);
  }

  @Override
  public Scorer newScorer() {
    LanguageModelFeature.CachingScorer scorer = phraseInternal.newScorer();
    return new Scorer() {
      @Override
      public long start(Phrase sentence, List<TranslationOption> options) {
        return scorer.start(sentence, options) << 32;
      }

      @Override
      public long extend(long state, TranslationOption option, Scores out) {
        OperationSequence sequence = option.pair().getCachedValue(sequenceFactory);
        int next =
            (int) scorer.extend(jump(state, option.start() + sequence.first, out), option, out);
        return (long) next << 32
            | (long) (option.start() + sequence.cursor) << 16
            | Math.max((char) state, option.start() + sequence.frontier);
      }

      // Estimates the jump to start, since most pairs translate their first source word first.
      @Override
      public void foresee(long state, int start, int end, Scores out) {
        jump(state, start, out);
      }

      private int jump(long state, int to, Scores out) {
        int context = (int) (state >> 32);
        List<String> names = Operations.getJumpOperations((char) (state >>> 16), (char) state, to);
        for (int k = 0; k < names.size(); k++) {
          context = scorer.read(context, requireNonNull(jumpIds.get(names.get(k))), out);
        }
        return context;
      }

      @Override
      public void finish(long state, Scores out) {
        scorer.finish(state >> 32, out);
      }
    };
  }
}
