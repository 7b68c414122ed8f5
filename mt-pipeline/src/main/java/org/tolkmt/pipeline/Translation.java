package org.tolkmt.pipeline;

import java.util.List;
import org.tolkmt.api.search.DecoderInput;
import org.tolkmt.api.search.FeatureVector;
import org.tolkmt.api.search.Hypothesis;

/// One translation of a line.
///
/// @param text the raw text
/// @param inputs the decoder's input for each sentence of the line
/// @param sentences the chosen hypothesis for each sentence
public record Translation(String text, List<DecoderInput> inputs, List<Hypothesis> sentences) {
  /// Returns the model score: the weighted sum of [#features].
  public double score() {
    double score = 0;
    for (Hypothesis sentence : sentences) {
      score += sentence.score();
    }
    return score;
  }

  /// Returns the unweighted feature values, summed over the sentences.
  public FeatureVector features() {
    FeatureVector sum = sentences.get(0).features();
    for (Hypothesis sentence : sentences.subList(1, sentences.size())) {
      sum = sum.plus(sentence.features());
    }
    return sum;
  }
}
