package org.tolkmt.neural.network;

import java.util.function.Supplier;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.openblas.global.openblas_nolapack;
import org.bytedeco.pytorch.Device;
import org.bytedeco.pytorch.InferenceMode;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorVector;
import org.bytedeco.pytorch.global.torch;

/// The entry point to libtorch. Each tensor operation is single-threaded, and Tolk parallelises
/// over sentences. For small matrices that is faster than intra-op parallelism, and results are
/// independent of the thread count.
public final class Torch {
  private static final Device DEVICE = initialize();

  private Torch() {}

  private static Device initialize() {
    // Otherwise JavaCPP queries the process's memory size on every allocation.
    System.setProperty("org.bytedeco.javacpp.maxBytes", "0");
    System.setProperty("org.bytedeco.javacpp.maxPhysicalBytes", "0");
    torch.set_num_threads(1);
    openblas_nolapack.blas_set_num_threads(1);
    return new Device(torch.cuda_is_available() ? "cuda" : "cpu");
  }

  /// Runs `action`, and frees the tensors that it allocated, except retained ones.
  @SuppressWarnings("try")
  public static <T> T runScoped(Supplier<T> action) {
    try (PointerScope scope = new PointerScope()) {
      return action.get();
    }
  }

  /// Like [#runScoped], with gradient recording disabled.
  @SuppressWarnings("try")
  public static <T> T runInference(Supplier<T> action) {
    return runScoped(() -> {
      try (InferenceMode mode = new InferenceMode()) {
        return action.get();
      }
    });
  }

  public static Tensor toTensor(long[] values, long... shape) {
    return Tensor.create(values, shape).to(DEVICE, torch.ScalarType.Long);
  }

  public static Tensor toTensor(float[] values, long... shape) {
    return Tensor.create(values, shape).to(DEVICE, torch.ScalarType.Float);
  }

  public static float[] toFloats(Tensor tensor) {
    return runScoped(() -> {
      float[] values = new float[(int) tensor.numel()];
      tensor.detach().cpu().contiguous().data_ptr_float().get(values);
      return values;
    });
  }

  public static long[] toLongs(Tensor tensor) {
    return runScoped(() -> {
      long[] values = new long[(int) tensor.numel()];
      tensor.cpu().contiguous().data_ptr_long().get(values);
      return values;
    });
  }

  static Tensor concat(long dimension, Tensor... parts) {
    return torch.cat(new TensorVector(parts), dimension);
  }
}
