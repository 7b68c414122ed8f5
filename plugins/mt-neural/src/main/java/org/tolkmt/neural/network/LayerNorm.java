package org.tolkmt.neural.network;

import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorOptional;
import org.bytedeco.pytorch.global.torch;

/** Layer normalisation (Ba, Kiros and Hinton 2016). */
record LayerNorm(Parameters.Parameter gain, Parameters.Parameter bias, int width) {
  LayerNorm(Parameters parameters, int width) {
    this(parameters.declareConstant(1, width), parameters.declareConstant(0, width), width);
  }

  Tensor forward(Tensor input) {
    return torch.layer_norm(
        input,
        new long[] {width},
        new TensorOptional(gain.getTensor()),
        new TensorOptional(bias.getTensor()),
        1e-5,
        true);
  }
}
