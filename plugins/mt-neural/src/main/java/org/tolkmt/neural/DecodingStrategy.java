package org.tolkmt.neural;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.bytedeco.pytorch.Scalar;
import org.bytedeco.pytorch.T_TensorTensor_T;
import org.bytedeco.pytorch.Tensor;
import org.tolkmt.neural.network.Torch;

/// Selects the extensions that the search keeps at each step.
interface DecodingStrategy {
  /// A hypothesis's beam row, its next symbol, and the cumulative log probability.
  record Extension(int row, int symbol, float logProbability) {}

  /// Selects among all extensions of the active hypotheses.
  ///
  /// @param logProbabilities the cumulative log probabilities, of shape `[rows, symbols]`
  /// @param count the number of hypotheses that are still to be finished
  List<Extension> select(Tensor logProbabilities, int count);

  /// Beam search: returns the `count` most probable extensions.
  static List<Extension> selectTopK(Tensor logProbabilities, int count) {
    long vocabularySize = logProbabilities.size(1);
    T_TensorTensor_T top =
        logProbabilities.reshape(-1).topk(Math.min(count, logProbabilities.numel()));
    float[] values = Torch.toFloats(top.get0());
    long[] indices = Torch.toLongs(top.get1());
    return IntStream.range(0, values.length)
        .filter(k -> Float.isFinite(values[k]))
        .mapToObj(k ->
            new Extension(
                (int) (indices[k] / vocabularySize),
                (int) (indices[k] % vocabularySize),
                values[k]))
        .toList();
  }

  /// Ancestral sampling: draws one symbol per row, or `count` symbols while there is only one row.
  static DecodingStrategy createSampler(double temperature, SplittableRandom random) {
    return (logProbabilities, count) -> {
      int vocabularySize = (int) logProbabilities.size(1);
      float[] values = Torch.toFloats(logProbabilities);
      float[] probabilities =
          Torch.toFloats(logProbabilities.div(new Scalar(temperature)).softmax(1));
      List<Extension> choices = new ArrayList<>();
      for (int k = 0; k < count; k++) {
        int row = logProbabilities.size(0) == 1 ? 0 : k;
        int chosen = 0;
        double remainingMass = random.nextDouble();
        for (int symbol = 0; symbol < vocabularySize && remainingMass >= 0; symbol++) {
          chosen = probabilities[row * vocabularySize + symbol] > 0 ? symbol : chosen;
          remainingMass -= probabilities[row * vocabularySize + symbol];
        }
        choices.add(new Extension(row, chosen, values[row * vocabularySize + chosen]));
      }
      return choices;
    };
  }
}
