package org.tolkmt.align.order;

import java.util.Arrays;

/// A logistic regression model of whether two source words are swapped in translation (Tromble and
/// Eisner 2009). Its hashed features cover the words, their classes, their neighbours and the words
/// between them.
final class SwapClassifier {
  /// Word pairs at a greater distance are not scored.
  static final int MAX_DISTANCE = 40;

  private static final int HASH_BITS = 20;
  private static final int PADDING = -1;

  private final float[] weights;

  SwapClassifier() {
    this(new float[1 << HASH_BITS]);
  }

  SwapClassifier(float[] weights) {
    this.weights = weights;
  }

  float[] getWeights() {
    return weights;
  }

  /// An encoded source sentence. Not thread-safe.
  final class Sentence {
    /// Padded by one element at each end. A rare word is represented by its class.
    private final int[] words;

    private final int[] classes;
    private final int[] features = new int[24 + 3 * MAX_DISTANCE];
    private int featureCount;

    Sentence(int[] words, int[] classes) {
      this.words = pad(words);
      this.classes = pad(classes);
    }

    /// Returns the probability that word `j` precedes word `i` in the translation, for `i < j`.
    private float predictSwap(int i, int j) {
      return 1 / (1 + (float) StrictMath.exp(-computeLogOdds(i, j)));
    }

    float computeLogOdds(int i, int j) {
      extractFeatures(i + 1, j + 1);
      float score = 0;
      for (int k = 0; k < featureCount; k++) {
        score += weights[features[k]];
      }
      return score;
    }

    /// Performs one AdaGrad update. The caller owns the `squaredGradients` accumulator.
    void updateWeights(
        int i, int j, boolean swapped, float learningRate, float[] squaredGradients) {
      float error = (swapped ? 1 : 0) - predictSwap(i, j);
      for (int k = 0; k < featureCount; k++) {
        squaredGradients[features[k]] += error * error;
        weights[features[k]] +=
            learningRate * error / (float) Math.sqrt(1 + squaredGradients[features[k]]);
      }
    }

    private void extractFeatures(int i, int j) {
      int distance = Integer.SIZE - Integer.numberOfLeadingZeros(j - i);
      int toEnd = Math.min(words.length - j, 6);
      featureCount = 0;
      addFeature(0, classes[i], classes[j], distance);
      addFeature(1, words[i], classes[j], 0);
      addFeature(2, classes[i], words[j], 0);
      addFeature(3, words[i], words[j], 0);
      addFeature(4, words[i], distance, 0);
      addFeature(5, words[j], distance, 0);
      addFeature(6, classes[i - 1], classes[i], classes[j]);
      addFeature(7, classes[i + 1], classes[i], classes[j]);
      addFeature(8, classes[j - 1], classes[i], classes[j]);
      addFeature(9, classes[j + 1], classes[i], classes[j]);
      addFeature(10, words[i - 1], classes[i], 0);
      addFeature(11, words[i + 1], classes[i], 0);
      addFeature(12, words[j - 1], classes[j], 0);
      addFeature(13, words[j + 1], classes[j], 0);
      addFeature(14, classes[i], Math.min(i, 6), distance);
      addFeature(15, classes[j], toEnd, distance);
      for (int between = i + 1; between < j; between++) {
        addFeature(16, words[between], distance, 0);
        addFeature(17, classes[i], classes[between], 0);
        addFeature(18, classes[j], classes[between], 0);
      }
    }

    private void addFeature(int template, long a, long b, long c) {
      long key = ((a * 0x10001 + b) * 0x10001 + c) * 32 + template;
      features[featureCount++] = (int) ((key * 0x9e3779b97f4a7c15L) >>> (Long.SIZE - HASH_BITS));
    }
  }

  private static int[] pad(int[] values) {
    int[] padded = new int[values.length + 2];
    Arrays.fill(padded, PADDING);
    System.arraycopy(values, 0, padded, 1, values.length);
    return padded;
  }
}
