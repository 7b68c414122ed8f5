package org.tolkmt.neural.network;

import java.util.ArrayList;
import java.util.List;
import org.bytedeco.pytorch.T_TensorTensor_T;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorVector;
import org.bytedeco.pytorch.global.torch;

/// One layer of gated recurrent units (Cho et al. 2014), unidirectional or bidirectional.
final class Gru {
  private static final int GATE_COUNT = 3;

  private final List<Parameters.Parameter> weights = new ArrayList<>();
  private final int width;
  private final int directionCount;

  /// `states` has the shape `[rows, positions, directionCount * width]`, and `lastState` the shape
  /// `[rows, directionCount * width]`.
  record Result(Tensor states, Tensor lastState) {}

  Gru(Parameters parameters, int inputWidth, int width, int directionCount) {
    this.width = width;
    this.directionCount = directionCount;
    double standardDeviation = Math.sqrt(1.0 / (GATE_COUNT * width));
    long rows = (long) GATE_COUNT * width;
    for (int direction = 0; direction < directionCount; direction++) {
      weights.addAll(
          List.of(
              parameters.declareRandom(standardDeviation, rows, inputWidth),
              parameters.declareRandom(standardDeviation, rows, width),
              parameters.declareConstant(0, rows),
              parameters.declareConstant(0, rows)));
    }
  }

  /// Runs the layer from an initial state of zeros.
  Result forward(Tensor inputs) {
    return forward(inputs, inputs.new_zeros(inputs.size(0), (long) directionCount * width));
  }

  Result forward(Tensor inputs, Tensor initialState) {
    T_TensorTensor_T result =
        torch.gru(
            inputs,
            initialState.reshape(-1, directionCount, width).transpose(0, 1).contiguous(),
            new TensorVector(
                weights.stream().map(Parameters.Parameter::getTensor).toArray(Tensor[]::new)),
            /* has_biases= */ true,
            /* num_layers= */ 1,
            /* dropout= */ 0,
            /* train= */ true,
            /* bidirectional= */ directionCount == 2,
            /* batch_first= */ true);
    return new Result(result.get0(), result.get1().transpose(0, 1).reshape(inputs.size(0), -1));
  }
}
