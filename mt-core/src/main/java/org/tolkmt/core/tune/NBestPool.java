package org.tolkmt.core.tune;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.search.FeatureSchema;
import org.tolkmt.api.search.FeatureVector;
import org.tolkmt.api.tune.CandidatePool;
import org.tolkmt.api.tune.Metric;
import org.tolkmt.core.corpus.PhraseHash;

/// A [CandidatePool] that accumulates n-best lists in flat arrays. It keeps one of the candidates
/// that have equal text and feature values.
public final class NBestPool implements CandidatePool {
  private final Metric metric;
  private final WeightSpace space;
  private final List<Sentence> sentences;

  /// An n-best list with its metric statistics.
  ///
  /// @param sentenceIndex the index of the sentence
  /// @param bestStatistics the statistics of the first candidate
  /// @param features the feature values of the candidates that are new to the pool
  /// @param statistics the statistics of the same candidates
  @SuppressWarnings("ArrayRecordComponent")
  public record ScoredList(
      int sentenceIndex,
      double[] bestStatistics,
      List<FeatureVector> features,
      List<double[]> statistics) {}

  /// Creates an empty pool. Each sentence has one or more references in `referencesBySentence`.
  public NBestPool(Metric metric, List<List<String>> referencesBySentence, FeatureSchema schema) {
    this(metric, referencesBySentence, new WeightSpace(schema, schema.createZeroVector()));
  }

  /// Creates an empty pool that uses the coordinates of `space`, and adds its sparse values to it.
  public NBestPool(Metric metric, List<List<String>> referencesBySentence, WeightSpace space) {
    this.metric = metric;
    this.space = space;
    sentences =
        referencesBySentence.stream()
            .map(references -> new Sentence(metric.judge(references)))
            .toList();
  }

  /// Returns the mapping between feature vectors and this pool's coordinates.
  public WeightSpace getWeightSpace() {
    return space;
  }

  /// Adds a non-empty n-best list, in which `texts` and `features` are parallel. Not thread-safe.
  /// Sparse values get their coordinates in the order of the calls.
  public void addCandidates(int sentenceIndex, List<String> texts, List<FeatureVector> features) {
    add(scoreCandidates(sentenceIndex, texts, features));
  }

  /// Computes the metric statistics, the expensive part of [#addCandidates]. Calls for different
  /// sentences may run concurrently. Every result must be passed to [#add].
  ///
  /// @throws IllegalArgumentException if `texts` is empty or differs from `features` in size
  public ScoredList scoreCandidates(
      int sentenceIndex, List<String> texts, List<FeatureVector> features) {
    if (texts.isEmpty() || texts.size() != features.size()) {
      throw new IllegalArgumentException(
          texts.size()
              + " texts and "
              + features.size()
              + " feature vectors; expected equal, positive counts");
    }
    List<FeatureVector> newFeatures = new ArrayList<>();
    List<double[]> statistics = new ArrayList<>();
    for (int k = 0; k < texts.size(); k++) {
      FeatureVector values = features.get(k);
      long key =
          PhraseHash.extend(
              PhraseHash.extend(texts.get(k).hashCode(), Arrays.hashCode(values.dense())),
              values.sparse().hashCode());
      if (sentences.get(sentenceIndex).known.add(key)) {
        newFeatures.add(values);
        statistics.add(computeStatistics(sentenceIndex, texts.get(k)));
      }
    }
    return new ScoredList(
        sentenceIndex, computeStatistics(sentenceIndex, texts.getFirst()), newFeatures, statistics);
  }

  private double[] computeStatistics(int sentenceIndex, String text) {
    double[] statistics = sentences.get(sentenceIndex).judge.statistics(text);
    try {
      OutputValidator.requireFinite(
          "metric", metric.name(), "statistics", statistics, metric.size());
    } catch (TolkException e) {
      throw new TolkException("development pair " + (sentenceIndex + 1) + ": " + e.getMessage(), e);
    }
    return statistics;
  }

  /// Stores the result of [#scoreCandidates]. Call it in sentence order from one thread at a time,
  /// because it assigns the coordinates of sparse values.
  public void add(ScoredList list) {
    sentences.get(list.sentenceIndex).addAll(list.features, list.statistics);
  }

  @Override
  public Metric metric() {
    return metric;
  }

  @Override
  public int size() {
    return sentences.size();
  }

  @Override
  public int getDenseSize() {
    return space.denseSize();
  }

  @Override
  public Candidates get(int sentence) {
    return sentences.get(sentence);
  }

  private final class Sentence implements Candidates {
    final Metric.Judge judge;
    final LongOpenHashSet known = new LongOpenHashSet();

    private final int denseSize = space.denseSize();
    private final int statisticsSize = metric.size();
    private float[] dense = {};
    private float[] statistics = {};

    /** Where each candidate's sparse values start, and lastly where those of the last one end. */
    private final IntArrayList sparseStarts = IntArrayList.of(0);

    private final IntArrayList sparseCoordinates = new IntArrayList();
    private final DoubleArrayList sparseValues = new DoubleArrayList();

    Sentence(Metric.Judge judge) {
      this.judge = judge;
    }

    void addAll(List<FeatureVector> features, List<double[]> measured) {
      dense = Arrays.copyOf(dense, (size() + features.size()) * denseSize);
      statistics = Arrays.copyOf(statistics, (size() + features.size()) * statisticsSize);
      for (int k = 0; k < features.size(); k++) {
        for (int i = 0; i < denseSize; i++) {
          dense[size() * denseSize + i] = space.dense(features.get(k), i);
        }
        for (int i = 0; i < statisticsSize; i++) {
          statistics[size() * statisticsSize + i] = (float) measured.get(k)[i];
        }
        features.get(k).sparse().forEach(this::addSparse);
        sparseStarts.add(sparseValues.size());
      }
    }

    private void addSparse(String name, float value) {
      int coordinate = space.coordinate(name);
      if (coordinate >= 0) {
        sparseCoordinates.add(coordinate);
        sparseValues.add(value);
      }
    }

    @Override
    public int size() {
      return sparseStarts.size() - 1;
    }

    @Override
    public double score(int candidate, double[] weights) {
      double score = 0;
      for (int i = 0; i < denseSize; i++) {
        score += dense[candidate * denseSize + i] * weights[i];
      }
      for (int k = sparseStarts.getInt(candidate); k < sparseStarts.getInt(candidate + 1); k++) {
        score += sparseValues.getDouble(k) * weights[sparseCoordinates.getInt(k)];
      }
      return score;
    }

    @Override
    public void addFeatures(int candidate, double scale, double[] sum) {
      for (int i = 0; i < denseSize; i++) {
        sum[i] += scale * dense[candidate * denseSize + i];
      }
      for (int k = sparseStarts.getInt(candidate); k < sparseStarts.getInt(candidate + 1); k++) {
        sum[sparseCoordinates.getInt(k)] += scale * sparseValues.getDouble(k);
      }
    }

    @Override
    public void addStatistics(int candidate, double[] sum) {
      for (int i = 0; i < statisticsSize; i++) {
        sum[i] += statistics[candidate * statisticsSize + i];
      }
    }
  }
}
