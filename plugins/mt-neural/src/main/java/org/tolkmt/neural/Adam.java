package org.tolkmt.neural;

import org.bytedeco.pytorch.Scalar;
import org.bytedeco.pytorch.Tensor;
import org.tolkmt.api.TolkException;

/// The Adam optimiser (Kingma and Ba 2015) on a flat parameter tensor, with gradient norm clipping.
record Adam(Tensor firstMoment, Tensor secondMoment) {
  private static final double BETA1 = 0.9;
  private static final double BETA2 = 0.98;
  private static final double EPSILON = 1e-8;
  private static final double MAX_GRADIENT_NORM = 1;

  /// Updates `parameters` in place, and overwrites `gradient`. `updateNumber` starts at 1.
  void applyUpdate(Tensor parameters, Tensor gradient, int updateNumber, double learningRate) {
    double norm = gradient.norm().item_double();
    if (!Double.isFinite(norm)) {
      throw new TolkException(
          "training diverged at update " + updateNumber + "; lower the engine's setting 'rate'");
    }
    if (norm > MAX_GRADIENT_NORM) {
      gradient.mul_(new Scalar(MAX_GRADIENT_NORM / norm));
    }
    firstMoment.lerp_(gradient, new Scalar(1 - BETA1));
    secondMoment.lerp_(gradient.mul_(gradient), new Scalar(1 - BETA2));
    double stepSize =
        learningRate
            * Math.sqrt(1 - StrictMath.pow(BETA2, updateNumber))
            / (1 - StrictMath.pow(BETA1, updateNumber));
    parameters.addcdiv_(
        firstMoment, secondMoment.sqrt().add_(new Scalar(EPSILON)), new Scalar(-stepSize));
  }
}
