package org.tolkmt.decoder.options;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.tolkmt.api.decode.LogLinearModel;
import org.tolkmt.api.decode.OptionSource;
import org.tolkmt.api.decode.PhrasePair;
import org.tolkmt.api.text.Phrase;
import org.tolkmt.core.corpus.PhraseHash;

/// Looks up a source phrase in the model's phrase tables, and ranks its translations. Not
/// thread-safe.
public final class PairRanker {
  private final List<OptionSource> staticTables = new ArrayList<>();
  private final List<OptionSource> mutableTables = new ArrayList<>();
  private final FeatureEvaluator evaluator;
  private final int tableLimit;
  private final PairCache cache;

  public PairRanker(
      LogLinearModel model, FeatureEvaluator evaluator, int tableLimit, PairCache cache) {
    this.evaluator = evaluator;
    this.tableLimit = tableLimit;
    this.cache = cache;
    for (LogLinearModel.Term term : model.terms()) {
      if (term.feature() instanceof OptionSource table) {
        (table.isMutable() ? mutableTables : staticTables).add(table);
      }
    }
  }

  int getMaxSourceLength() {
    return Stream.concat(staticTables.stream(), mutableTables.stream())
        .mapToInt(OptionSource::maxSourceLength)
        .reduce(1, Math::max);
  }

  /// Returns up to `tableLimit` translations from each static table, and those of the mutable
  /// tables, best first.
  Ranking rankBest(Phrase source) {
    long key = PhraseHash.of(source);
    // All unknown words have the same id, so their keys would collide.
    boolean cacheable = !source.hasUnknownWord();
    Ranking ranking = cacheable ? cache.get(key) : null;
    if (ranking == null) {
      List<ScoredPair> best = new ArrayList<>();
      int cost = rankStaticPairs(source, tableLimit, best);
      ranking = best.isEmpty() ? Ranking.EMPTY : new Ranking(best);
      cache.offer(key, ranking, cacheable ? cost : 0);
    }
    return mutableTables.isEmpty() ? ranking : mergeMutablePairs(source, ranking);
  }

  private Ranking mergeMutablePairs(Phrase source, Ranking ranking) {
    List<ScoredPair> pairs = ranking.toList();
    addMutablePairs(source, pairs);
    return pairs.size() == ranking.size() ? ranking : new Ranking(pairs);
  }

  /// Adds the mutable tables' translations whose targets are not in `pairs`, keeping it sorted.
  private void addMutablePairs(Phrase source, List<ScoredPair> pairs) {
    for (OptionSource table : mutableTables) {
      table.translate(
          source,
          pair -> {
            if (pairs.stream().noneMatch(known -> known.pair().target().equals(pair.target()))) {
              pairs.add(scorePair(pair));
              pairs.sort(ScoredPair.BEST_FIRST);
            }
          });
    }
  }

  /// Returns all translations, ignoring `tableLimit`, best first.
  List<ScoredPair> rankAll(Phrase source) {
    List<ScoredPair> all = new ArrayList<>();
    rankStaticPairs(source, Integer.MAX_VALUE, all);
    addMutablePairs(source, all);
    return all;
  }

  /// Adds up to `limit` pairs per static table to `best`. Returns the number of candidates.
  private int rankStaticPairs(Phrase source, int limit, List<ScoredPair> best) {
    int candidateCount = 0;
    for (OptionSource table : staticTables) {
      if (source.length() <= table.maxSourceLength()) {
        TopKCollector collector = new TopKCollector(limit);
        table.translate(source, collector);
        best.addAll(collector.sortAndTruncate());
        candidateCount += collector.candidateCount;
      }
    }
    best.sort(ScoredPair.BEST_FIRST);
    return candidateCount;
  }

  ScoredPair scorePair(PhrasePair pair) {
    return scorePair(pair, Float.NEGATIVE_INFINITY);
  }

  /// Scores `pair`. An estimate at or below `minEstimate` may omit some features.
  private ScoredPair scorePair(PhrasePair pair, float minEstimate) {
    float score = evaluator.scorePair(pair);
    return new ScoredPair(pair, score, score + evaluator.estimatePair(pair, minEstimate - score));
  }

  /// Keeps the `limit` best pairs of one table. Ties go to the earlier pair.
  private final class TopKCollector implements Consumer<PhrasePair> {
    private final int limit;
    private final List<ScoredPair> kept = new ArrayList<>();
    private float minEstimate = Float.NEGATIVE_INFINITY;
    int candidateCount;

    TopKCollector(int limit) {
      this.limit = limit;
    }

    @Override
    public void accept(PhrasePair pair) {
      candidateCount++;
      ScoredPair scored = scorePair(pair, minEstimate);
      if (scored.estimate() > minEstimate) {
        kept.add(scored);
        if (kept.size() / 2 >= limit) {
          minEstimate = sortAndTruncate().get(limit - 1).estimate();
        }
      }
    }

    List<ScoredPair> sortAndTruncate() {
      kept.sort(ScoredPair.BEST_FIRST);
      kept.subList(Math.min(limit, kept.size()), kept.size()).clear();
      return kept;
    }
  }
}
