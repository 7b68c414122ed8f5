package org.tolkmt.lm;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.tolkmt.api.UsageException;
import org.tolkmt.api.lm.LanguageModel;
import org.tolkmt.lm.ngram.Log10;
import org.tolkmt.lm.ngram.WordIds;

/// Predicts and samples continuations of a sentence prefix. Never outputs the unknown word.
/// Thread-safe.
public final class Generator {
  /// The largest absolute base-10 exponent of a scale factor, to avoid overflow and underflow.
  private static final int MAX_SCALE_EXPONENT = 100;

  private final NgramModel model;
  private final float[] unigrams;

  /// A word and its probability. An empty `word` denotes the end of the sentence.
  public record Prediction(Optional<String> word, double probability) {}

  public Generator(NgramModel model) {
    this.model = model;
    unigrams = new float[model.vocabulary().size()];
    for (int id = 0; id < unigrams.length; id++) {
      unigrams[id] = LanguageModel.log10(model.step(model.emptyState(), id));
    }
  }

  /// Returns the `count` most probable words after `prefix`, by descending probability.
  public List<Prediction> predictNextWords(List<String> prefix, int count) {
    float[] log10s = new float[unigrams.length];
    fillDistribution(log10s, computeState(prefix));
    int[] ids =
        IntStream.range(0, log10s.length).filter(id -> log10s[id] > Log10.IMPOSSIBLE).toArray();
    IntArrays.stableSort(ids, (a, b) -> Float.compare(log10s[b], log10s[a]));
    return Arrays.stream(ids)
        .limit(count)
        .mapToObj(id -> new Prediction(getWord(id), Log10.toProbability(log10s[id])))
        .toList();
  }

  /// Samples words after `prefix`, until the end of the sentence or `maxWords`.
  ///
  /// @param temperature words are drawn in proportion to `p^(1/temperature)`; 0 is greedy decoding
  public List<String> sampleContinuation(
      List<String> prefix, int maxWords, double temperature, SplittableRandom random) {
    if (!(temperature >= 0) || Double.isInfinite(temperature)) {
      throw new UsageException(
          "the temperature must be finite and non-negative, not " + temperature);
    }
    List<String> words = new ArrayList<>();
    Sampler sampler = new Sampler(temperature);
    for (int state = computeState(prefix); words.size() < maxWords; ) {
      int id = sampler.selectNextWord(state, random);
      if (id == WordIds.END) {
        break;
      }
      words.add(getWord(id).orElseThrow());
      state = LanguageModel.state(model.step(state, id));
    }
    return words;
  }

  /// Temperature sampling. Most words back off to the unigram, so their weight is a cached unigram
  /// weight times a common factor. Not thread-safe.
  private final class Sampler {
    private final double temperature;
    private final float[] log10s = new float[unigrams.length];
    private final double[] unigramWeights = new double[unigrams.length];
    private final double[] cumulativeWeights = new double[unigrams.length];

    Sampler(double temperature) {
      this.temperature = temperature;
      Arrays.setAll(
          unigramWeights,
          id -> temperature == 0 ? 0 : Log10.toProbability(unigrams[id] / temperature));
    }

    int selectNextWord(int state, SplittableRandom random) {
      float backoff = fillDistribution(log10s, state);
      int best = WordIds.END;
      for (int id = 0; id < log10s.length; id++) {
        best = log10s[id] > log10s[best] ? id : best;
      }
      return temperature == 0 ? best : sample(best, backoff, random);
    }

    private int sample(int best, float backoff, SplittableRandom random) {
      double exponent = (backoff - log10s[best]) / temperature;
      double factor = Log10.toProbability(exponent);
      boolean canScale = Math.abs(exponent) < MAX_SCALE_EXPONENT;
      double sum = 0;
      for (int id = 0; id < log10s.length; id++) {
        if (log10s[id] > Log10.IMPOSSIBLE) {
          sum +=
              canScale && log10s[id] == unigrams[id] + backoff
                  ? unigramWeights[id] * factor
                  : Log10.toProbability((log10s[id] - log10s[best]) / temperature);
        }
        cumulativeWeights[id] = sum;
      }
      double threshold = random.nextDouble() * sum;
      return IntStream.range(0, log10s.length)
          .filter(id -> cumulativeWeights[id] > threshold)
          .findFirst()
          .orElse(best);
    }
  }

  private int computeState(List<String> prefix) {
    int state = model.startState();
    for (String word : prefix) {
      state = LanguageModel.state(model.step(state, model.id(word)));
    }
    return state;
  }

  /// Fills `log10s` with each word's log10 probability after `state`. Returns the accumulated log10
  /// back-off weight.
  private float fillDistribution(float[] log10s, int state) {
    System.arraycopy(unigrams, 0, log10s, 0, log10s.length);
    float backoff = model.conditionOnState(log10s, state);
    log10s[WordIds.START] = Log10.IMPOSSIBLE;
    log10s[WordIds.UNKNOWN] = Log10.IMPOSSIBLE;
    return backoff;
  }

  private Optional<String> getWord(int id) {
    return id == WordIds.END
        ? Optional.empty()
        : Optional.of(model.vocabulary().words().word(id - WordIds.FIRST_WORD));
  }
}
