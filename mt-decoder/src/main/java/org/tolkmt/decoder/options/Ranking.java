package org.tolkmt.decoder.options;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.tolkmt.api.decode.PhrasePair;

/// A span's translations, best first, as parallel arrays that can be copied without dereferencing
/// the pairs.
final class Ranking {
  static final Ranking EMPTY = new Ranking(List.of());

  final PhrasePair[] pairs;
  final float[] scores;
  final float[] estimates;

  Ranking(List<ScoredPair> bestFirst) {
    pairs = new PhrasePair[bestFirst.size()];
    scores = new float[pairs.length];
    estimates = new float[pairs.length];
    for (int i = 0; i < pairs.length; i++) {
      ScoredPair scored = bestFirst.get(i);
      pairs[i] = scored.pair();
      scores[i] = scored.score();
      estimates[i] = scored.estimate();
    }
  }

  int size() {
    return pairs.length;
  }

  List<ScoredPair> toList() {
    return IntStream.range(0, size())
        .mapToObj(i -> new ScoredPair(pairs[i], scores[i], estimates[i]))
        .collect(Collectors.toCollection(ArrayList::new));
  }
}
