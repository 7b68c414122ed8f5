package org.tolkmt.neural.network;

import org.bytedeco.pytorch.DoubleOptional;
import org.bytedeco.pytorch.Scalar;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorOptional;
import org.bytedeco.pytorch.global.torch;

/// Multi-head scaled dot-product attention. Keys and values have the shape `[sentences, headCount,
/// positions, width / headCount]`.
record Attention(int headCount) {
  /// Splits `vectors`, of shape `[sentences, positions, width]`, into heads.
  Tensor splitHeads(Tensor vectors) {
    return vectors.reshape(vectors.size(0), vectors.size(1), headCount, -1).transpose(1, 2);
  }

  /// Splits `queries` into heads. If `keys` has one sentence, all query rows are concatenated.
  private Tensor reshapeQueries(Tensor queries, Tensor keys) {
    return splitHeads(queries.reshape(keys.size(0), -1, queries.size(2)));
  }

  /// Returns a tensor of the shape of `queries`. If `causal`, later positions are masked.
  Tensor forward(Tensor queries, Tensor keys, Tensor values, boolean causal) {
    return torch
        .scaled_dot_product_attention(
            reshapeQueries(queries, keys),
            keys,
            values,
            new TensorOptional(),
            0,
            causal,
            new DoubleOptional(),
            false)
        .transpose(1, 2)
        .reshape(queries.shape());
  }

  /// Returns the weights averaged over the heads, of shape `[rows, positions, key positions]`.
  Tensor computeWeights(Tensor queries, Tensor keys) {
    return reshapeQueries(queries, keys)
        .matmul(keys.transpose(2, 3))
        .div(new Scalar(Math.sqrt((double) keys.size(3))))
        .softmax(-1)
        .mean(1)
        .reshape(queries.size(0), queries.size(1), -1);
  }
}
