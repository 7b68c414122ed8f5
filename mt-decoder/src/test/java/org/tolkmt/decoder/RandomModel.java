package org.tolkmt.decoder;

import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.tolkmt.api.decode.Feature;
import org.tolkmt.api.decode.LogLinearModel;
import org.tolkmt.api.decode.OptionSource;
import org.tolkmt.api.decode.PhraseFeature;
import org.tolkmt.api.decode.PhrasePair;
import org.tolkmt.api.decode.Scores;
import org.tolkmt.api.decode.StatefulFeature;
import org.tolkmt.api.decode.TranslationOption;
import org.tolkmt.api.search.FeatureVector;
import org.tolkmt.api.text.Phrase;
import org.tolkmt.api.text.Vocabulary;
import org.tolkmt.core.corpus.HeapVocabulary;
import org.tolkmt.core.corpus.WhiteSpace;
import org.tolkmt.testkit.Corpora;

/// A small random model, with a reference scorer and an exhaustive search that are independent of
/// the decoder.
final class RandomModel {
  static final Vocabulary SOURCE = new HeapVocabulary(List.of("f0", "f1", "f2", "f3"));
  static final Vocabulary TARGET = new HeapVocabulary(List.of("e0", "e1", "e2", "e3"));

  private static final float TABLE_WEIGHT = 0.8f;
  private static final float BIGRAM_WEIGHT = 0.6f;
  private static final float DISTORTION_WEIGHT = 0.15f;
  private static final float WORD_PENALTY_WEIGHT = -0.4f;
  private static final float SPARSE_E1_WEIGHT = 0.25f;

  private final Map<List<String>, Map<List<String>, Float>> entries = new HashMap<>();
  final LogLinearModel model;

  RandomModel(Random random) {
    for (int i = 0; i < 14; i++) {
      entries
          .computeIfAbsent(
              WhiteSpace.split(Corpora.generateLine(random, "f", 4, 2)),
              key -> new LinkedHashMap<>())
          .put(WhiteSpace.split(Corpora.generateLine(random, "e", 4, 2)), -3 * random.nextFloat());
    }
    entries
        .values()
        .forEach(row -> row.keySet().retainAll(row.keySet().stream().limit(2).toList()));
    Map<String, Feature> features = new LinkedHashMap<>();
    features.put("table", new Table(entries));
    features.put("bigrams", new Bigrams());
    features.put("distortion", new Distortion());
    features.put("words", new WordPenalty());
    features.put("unknown", new UnknownWordPenalty());
    model =
        LogLinearModel.of(features, SOURCE, TARGET)
            .withWeights(
                new FeatureVector(
                    new float[] {
                      TABLE_WEIGHT, BIGRAM_WEIGHT, DISTORTION_WEIGHT, WORD_PENALTY_WEIGHT, 1
                    },
                    Map.of("bigrams:e1", SPARSE_E1_WEIGHT)));
  }

  record Table(Map<List<String>, Map<List<String>, Float>> entries)
      implements PhraseFeature, OptionSource {
    @Override
    public float[] initialWeights() {
      return new float[1];
    }

    @Override
    public int maxSourceLength() {
      return 2;
    }

    @Override
    public void translate(Phrase source, Consumer<PhrasePair> out) {
      entries
          .getOrDefault(source.words(), Map.of())
          .forEach((target, score) ->
              out.accept(
                  new PhrasePair(
                      this, source, Phrase.of(TARGET, target), new int[0], new float[] {score})));
    }

    @Override
    public void score(PhrasePair pair, Scores out) {
      out.add(0, equals(pair.origin()) ? pair.score(0) : 0);
    }
  }

  /// A pseudo-random score for each bigram, and a sparse count of each word.
  private static final class Bigrams implements StatefulFeature, StatefulFeature.Scorer {
    static float scoreBigram(long previous, long next) {
      return -3 * new SplittableRandom(previous * 1_000_003 + next).nextFloat();
    }

    @Override
    public float[] initialWeights() {
      return new float[1];
    }

    @Override
    public Scorer newScorer() {
      return this;
    }

    @Override
    public long extend(long state, TranslationOption option, Scores out) {
      long previous = state;
      for (String word : option.pair().target().words()) {
        out.add(0, scoreBigram(previous, word.hashCode()));
        out.add(word, 1);
        previous = word.hashCode();
      }
      return previous;
    }

    @Override
    public void finish(long state, Scores out) {
      out.add(0, scoreBigram(state, 1));
    }
  }

  /// Returns the best score of each translation that is reachable within `distortionLimit`.
  Map<List<String>, Double> searchExhaustively(List<String> sentence, int distortionLimit) {
    Map<List<String>, Double> best = new HashMap<>();
    enumerateDerivations(
        sentence, distortionLimit < 0 ? 999 : distortionLimit, new BitSet(), 0, List.of(), 0, best);
    return best;
  }

  private void enumerateDerivations(
      List<String> sentence,
      int distortionLimit,
      BitSet covered,
      int lastEnd,
      List<String> output,
      double score,
      Map<List<String>, Double> best) {
    int gap = covered.nextClearBit(0);
    if (gap == sentence.size()) {
      best.merge(output, score + scoreWords(output), Math::max);
    }
    for (int start = gap; start < sentence.size(); start++) {
      for (int end = start + 1; end <= sentence.size() && !covered.get(end - 1); end++) {
        if (Math.abs(start - lastEnd) > distortionLimit
            || (start > gap && end - gap > distortionLimit)) {
          continue;
        }
        BitSet next = (BitSet) covered.clone();
        next.set(start, end);
        List<String> source = sentence.subList(start, end);
        Map<List<String>, Float> fallback =
            source.size() == 1 ? Map.of(source, -100 / TABLE_WEIGHT) : Map.of();
        for (Map.Entry<List<String>, Float> entry :
            entries.getOrDefault(source, fallback).entrySet()) {
          double added =
              TABLE_WEIGHT * entry.getValue() - DISTORTION_WEIGHT * Math.abs(start - lastEnd);
          enumerateDerivations(
              sentence,
              distortionLimit,
              next,
              end,
              Stream.concat(output.stream(), entry.getKey().stream()).toList(),
              score + added,
              best);
        }
      }
    }
  }

  private static double scoreWords(List<String> output) {
    double score = 0;
    long previous = 0;
    for (String word : output) {
      score +=
          BIGRAM_WEIGHT * Bigrams.scoreBigram(previous, word.hashCode())
              - WORD_PENALTY_WEIGHT
              + (word.equals("e1") ? SPARSE_E1_WEIGHT : 0);
      previous = word.hashCode();
    }
    return score + BIGRAM_WEIGHT * Bigrams.scoreBigram(previous, 1);
  }
}
