package org.tolkmt.lm.joint;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.tolkmt.api.Progress;

/// Trains one network by noise-contrastive estimation (NCE). Most noise samples are other
/// translations of the same source word (Zhang et al. 2015), so a score measures what the context
/// adds to the phrase table. A symbol's embedding is the sum of its own and its class's, so rare
/// words share parameters with frequent ones.
final class NceTrainer {
  private static final int NOISE_SAMPLES = 4;
  private static final float LOG_NOISE_SAMPLES = (float) StrictMath.log(NOISE_SAMPLES);
  private static final float LEARNING_RATE = 0.02f;
  private static final float INITIAL_RANGE = 0.1f;

  /// The probability of replacing an input word by its class, to reduce overfitting.
  private static final double DROPOUT = 0.2;

  private final TrainingExamples examples;
  private final EmbeddingIndex index;
  private final SplittableRandom random;
  private final float[][] embeddings;
  private final float[] hidden;
  private final float[] gradient;
  private final int[] slots = new int[EmbeddingIndex.OUTPUT + 1];
  private final IntArrayList inputs = new IntArrayList();

  NceTrainer(TrainingExamples examples, EmbeddingIndex index, int width, long seed) {
    this.examples = examples;
    this.index = index;
    random = new SplittableRandom(seed);
    hidden = new float[width];
    gradient = new float[width];
    embeddings = new float[index.size()][width];
    for (int slot = 0; slot <= EmbeddingIndex.OUTPUT; slot++) {
      for (int symbol = index.getVocabulary(slot).getBoundarySymbol(); symbol >= 0; symbol--) {
        for (int i = 0; i < width; i++) {
          embeddings[index.getRow(slot, symbol)][i] =
              (float) random.nextDouble(-INITIAL_RANGE, INITIAL_RANGE);
        }
      }
    }
  }

  /// Runs SGD on `tokens` target tokens, with a learning rate that decays linearly to 0.
  void train(long tokens, Progress.Task task) {
    int[] order = IntStream.range(0, examples.pairCount()).toArray();
    for (long done = 0, k = 0; done < tokens; k++) {
      if (k % order.length == 0) {
        IntArrays.shuffle(order, new Random(random.nextLong()));
      }
      int pair = order[(int) (k % order.length)];
      for (int j = 0; j < examples.length(pair); j++) {
        examples.read(pair, j, slots);
        trainExample(LEARNING_RATE * (tokens - done) / tokens);
      }
      done += examples.length(pair);
      task.advance(examples.length(pair));
    }
  }

  private void trainExample(float rate) {
    inputs.clear();
    for (int slot = 0; slot < EmbeddingIndex.OUTPUT; slot++) {
      inputs.add(index.getClassRow(slot, slots[slot]));
      if (!isClass(slot, slots[slot])
          && (slot == EmbeddingIndex.WINDOW_RADIUS || random.nextDouble() >= DROPOUT)) {
        inputs.add(index.getRow(slot, slots[slot]));
      }
    }
    Arrays.fill(hidden, 0);
    Arrays.fill(gradient, 0);
    for (int k = 0; k < inputs.size(); k++) {
      Vectors.add(embeddings[inputs.getInt(k)], 1, hidden);
    }
    Vectors.applyRelu(hidden);
    updateOutput(slots[EmbeddingIndex.OUTPUT], 1, rate);
    updateOutput(examples.sampleUnigram(random), 0, rate);
    for (int k = 1; k < NOISE_SAMPLES; k++) {
      updateOutput(
          examples.sampleTranslation(slots[EmbeddingIndex.WINDOW_RADIUS], random), 0, rate);
    }
    for (int i = 0; i < hidden.length; i++) {
      gradient[i] *= hidden[i] / (hidden[i] + Float.MIN_NORMAL);
    }
    for (int k = 0; k < inputs.size(); k++) {
      Vectors.add(gradient, 1, embeddings[inputs.getInt(k)]);
    }
  }

  /// One SGD step of logistic regression. `label` is 1 for the observed word and 0 for noise.
  private void updateOutput(int symbol, int label, float rate) {
    float[] wordEmbedding = embeddings[index.getRow(EmbeddingIndex.OUTPUT, symbol)];
    float[] classEmbedding = embeddings[index.getClassRow(EmbeddingIndex.OUTPUT, symbol)];
    float score = Vectors.dot(hidden, wordEmbedding) + Vectors.dot(hidden, classEmbedding);
    float step = rate * (label - 1 / (1 + (float) StrictMath.exp(LOG_NOISE_SAMPLES - score)));
    Vectors.add(wordEmbedding, step, gradient);
    Vectors.add(classEmbedding, step, gradient);
    Vectors.add(hidden, step, wordEmbedding);
    Vectors.add(hidden, step, classEmbedding);
  }

  private boolean isClass(int slot, int symbol) {
    return index.getVocabulary(slot).classOf(symbol) == symbol;
  }

  /// Returns the inference-time embedding of `symbol` in `slot`, including its class's.
  float[] getEmbedding(int slot, int symbol) {
    float[] sum = embeddings[index.getClassRow(slot, symbol)].clone();
    if (slot == EmbeddingIndex.OUTPUT || !isClass(slot, symbol)) {
      float keepProbability =
          slot == EmbeddingIndex.OUTPUT || slot == EmbeddingIndex.WINDOW_RADIUS
              ? 1
              : (float) (1 - DROPOUT);
      Vectors.add(embeddings[index.getRow(slot, symbol)], keepProbability, sum);
    }
    return sum;
  }
}
