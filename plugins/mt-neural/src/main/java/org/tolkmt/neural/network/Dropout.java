package org.tolkmt.neural.network;

import java.util.Random;
import java.util.SplittableRandom;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.global.torch;

/// Inverted dropout: zeroes random elements, and scales the others to preserve the mean. Not
/// thread-safe.
@FunctionalInterface
public interface Dropout {
  Dropout NONE = input -> input;

  Tensor apply(Tensor input);

  /// Takes each mask as a random slice of one precomputed mask, because generating random numbers
  /// would take a fifth of the training time.
  final class MaskPool {
    private static final int SIZE = 1 << 21;

    private final double rate;
    private final Tensor mask;

    public MaskPool(double rate, long seed) {
      this.rate = rate;
      Random random = new Random(seed);
      float[] values = new float[SIZE];
      for (int i = 0; i < SIZE; i++) {
        values[i] = random.nextDouble() < rate ? 0 : (float) (1 / (1 - rate));
      }
      mask = Torch.toTensor(values, SIZE);
    }

    public Dropout createDropout(long seed) {
      SplittableRandom random = new SplittableRandom(seed);
      return input ->
          input.numel() > SIZE / 2
              ? torch.dropout(input, rate, true)
              : input.mul(
                  mask.narrow(0, random.nextLong(SIZE - input.numel()), input.numel())
                      .view(input.shape()));
    }
  }
}
