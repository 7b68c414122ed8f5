package org.tolkmt.neural.network;

import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorOptional;
import org.bytedeco.pytorch.global.torch;

/// An affine map of the last dimension, with Glorot initialisation.
record Linear(Parameters.Parameter matrix, Parameters.Parameter bias) {
  Linear(Parameters parameters, int inputWidth, int outputWidth) {
    this(
        parameters.declareRandom(
            Math.sqrt(1.0 / (inputWidth + outputWidth)), outputWidth, inputWidth),
        parameters.declareConstant(0, outputWidth));
  }

  Tensor forward(Tensor input) {
    return torch.linear(input, matrix.getTensor(), new TensorOptional(bias.getTensor()));
  }
}
