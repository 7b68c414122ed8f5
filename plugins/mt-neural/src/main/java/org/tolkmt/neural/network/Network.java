package org.tolkmt.neural.network;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.bytedeco.pytorch.Tensor;

/// An encoder-decoder network. Symbol tensors have the shape `[sentences, positions]`. All source
/// sentences of a call have the same length, so no padding mask is needed.
public interface Network {
  /// Encodes `source` into the `memory` argument of [#decode].
  List<Tensor> encode(Tensor source, Dropout dropout);

  /// Decodes whole target sentences, or the next symbol of each. A `memory` of one sentence is
  /// broadcast to all rows.
  ///
  /// @param cache empty at position 0, and otherwise the previous [Output#cache]
  /// @param position the target position of the first of `symbols`
  Output decode(
      List<Tensor> memory, List<Tensor> cache, Tensor symbols, int position, Dropout dropout);

  /// Returns the target embedding, which maps decoder states to logits.
  Embedding getOutputEmbedding();

  /// The result of [Network#decode].
  ///
  /// @param states of shape `[rows, positions, width]`; each predicts the next symbol
  /// @param cache tensors whose first dimension is the row
  /// @param attention computes weights of shape `[rows, positions, source positions]`, if the
  ///   network has attention
  record Output(Tensor states, List<Tensor> cache, Optional<Supplier<Tensor>> attention) {}
}
