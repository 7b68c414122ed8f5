package org.tolkmt.neural.network;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorVector;
import org.bytedeco.pytorch.global.torch;
import org.jspecify.annotations.Nullable;

/// A network's parameters. They are views of one flat tensor, so updating, averaging and storing
/// them each take one operation. All are declared before [#setValues] is called.
public final class Parameters {
  private final List<Parameter> parameters = new ArrayList<>();
  private int size;
  private @Nullable Tensor flatTensor;

  /// One matrix or vector, initialised from a normal distribution.
  public static final class Parameter {
    private final int offset;
    private final int size;
    private final long[] shape;
    private final double mean;
    private final double standardDeviation;
    private @Nullable Tensor tensor;

    private Parameter(int offset, double mean, double standardDeviation, long[] shape) {
      this.offset = offset;
      this.mean = mean;
      this.standardDeviation = standardDeviation;
      this.shape = shape;
      size = Math.toIntExact(Arrays.stream(shape).reduce(1, Math::multiplyExact));
    }

    public Tensor getTensor() {
      return requireNonNull(tensor);
    }
  }

  public Parameter declareRandom(double standardDeviation, long... shape) {
    return add(new Parameter(size, 0, standardDeviation, shape));
  }

  Parameter declareConstant(double value, long... shape) {
    return add(new Parameter(size, value, 0, shape));
  }

  private Parameter add(Parameter parameter) {
    parameters.add(parameter);
    size = Math.addExact(size, parameter.size);
    return parameter;
  }

  public int size() {
    return size;
  }

  public float[] sampleInitialValues(long seed) {
    Random random = new Random(seed);
    float[] values = new float[size];
    for (Parameter parameter : parameters) {
      for (int i = 0; i < parameter.size; i++) {
        values[parameter.offset + i] =
            (float) (parameter.mean + parameter.standardDeviation * random.nextGaussian());
      }
    }
    return values;
  }

  /// Creates the tensors. Must be called outside [Torch#runScoped], which would free them.
  public void setValues(float[] values) {
    flatTensor = Torch.toTensor(values, size);
    for (Parameter parameter : parameters) {
      parameter.tensor =
          flatTensor.narrow(0, parameter.offset, parameter.size).view(parameter.shape).detach();
      parameter.tensor.requires_grad_();
    }
  }

  /// Returns the tensor that backs all parameters; in-place updates change them.
  public Tensor getFlatTensor() {
    return requireNonNull(flatTensor);
  }

  /// Returns the gradient of `loss` in the layout of [#getFlatTensor]. Thread-safe for distinct
  /// losses.
  public Tensor computeGradient(Tensor loss) {
    Tensor[] parts =
        torch
            .grad(
                new TensorVector(loss),
                new TensorVector(
                    parameters.stream().map(Parameter::getTensor).toArray(Tensor[]::new)))
            .get();
    return Torch.concat(
        0, Arrays.stream(parts).map(part -> part.reshape(-1)).toArray(Tensor[]::new));
  }
}
