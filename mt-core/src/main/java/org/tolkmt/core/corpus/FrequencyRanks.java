package org.tolkmt.core.corpus;

import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.tolkmt.api.decode.LogLinearModel;
import org.tolkmt.api.decode.OptionSource;
import org.tolkmt.api.decode.PhrasePair;
import org.tolkmt.api.text.Phrase;
import org.tolkmt.api.text.Vocabulary;

/**
 * A model's vocabularies with frequency ranks as ids.
 *
 * <p>An imported model has no corpus, so a word's frequency is its count in the phrase pairs that
 * have one source word. A pair with no recorded count counts as 1. That takes one table lookup per
 * source word, so callers keep the result.
 */
public final class FrequencyRanks {
  private FrequencyRanks() {}

  public static Vocabulary rankSourceWords(LogLinearModel model) {
    return rankWords(model, model.source(), PhrasePair::source);
  }

  public static Vocabulary rankTargetWords(LogLinearModel model) {
    return rankWords(model, model.target(), PhrasePair::target);
  }

  private static Vocabulary rankWords(
      LogLinearModel model, Vocabulary vocabulary, Function<PhrasePair, Phrase> side) {
    if (vocabulary.isFrequencyOrdered()) {
      return vocabulary;
    }
    double[] counts = new double[vocabulary.size()];
    for (LogLinearModel.Term term : model.terms()) {
      if (term.feature() instanceof OptionSource table && !table.isMutable()) {
        for (int id = 0; id < model.source().size(); id++) {
          table.translate(
              Phrase.of(model.source(), List.of(model.source().word(id))),
              pair -> addCount(side.apply(pair), Math.max(1, table.getCount(pair)), counts));
        }
      }
    }
    return new HeapVocabulary(
        IntStream.range(0, counts.length)
            .boxed()
            .sorted(
                Comparator.<Integer>comparingDouble(id -> -counts[id])
                    .thenComparing(vocabulary::word))
            .map(vocabulary::word)
            .toList());
  }

  private static void addCount(Phrase phrase, float count, double[] counts) {
    for (int i = 0; i < phrase.length(); i++) {
      if (phrase.id(i) != Vocabulary.UNKNOWN) {
        counts[phrase.id(i)] += count;
      }
    }
  }
}
