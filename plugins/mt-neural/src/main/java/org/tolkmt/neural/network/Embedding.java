package org.tolkmt.neural.network;

import java.util.Arrays;
import org.bytedeco.pytorch.Scalar;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorVector;
import org.bytedeco.pytorch.global.torch;

/// An embedding matrix that is tied to the output layer (Press and Wolf 2017).
public record Embedding(Parameters.Parameter table, int width) {
  private static final int MAX_MATRIX_VECTOR_ROWS = 8;

  public Embedding(Parameters parameters, int vocabularySize, int width) {
    this(parameters.declareRandom(1 / Math.sqrt(width), vocabularySize, width), width);
  }

  /// Returns the embeddings of `symbols`, times `sqrt(width)` for an initial variance of 1.
  Tensor embed(Tensor symbols) {
    return torch.embedding(table.getTensor(), symbols).mul(new Scalar(Math.sqrt(width)));
  }

  /// Maps `states`, of shape `[rows, width]`, to logits of shape `[rows, symbols]`.
  public Tensor computeLogits(Tensor states) {
    if (states.requires_grad() || states.size(0) > MAX_MATRIX_VECTOR_ROWS) {
      return torch.linear(states, table.getTensor());
    }
    // A matrix product repacks the table, so matrix-vector products are faster for few rows.
    Tensor[] rows = new Tensor[(int) states.size(0)];
    Arrays.setAll(rows, row -> table.getTensor().mv(states.select(0, row)));
    return torch.stack(new TensorVector(rows));
  }

  /// Returns the summed label-smoothed cross-entropy. The smoothing term needs only the mean logit,
  /// which is computed from the mean embedding without another pass over the logits.
  public Tensor computeLoss(Tensor states, Tensor labels, double smoothing) {
    Tensor crossEntropy =
        torch.cross_entropy_loss(computeLogits(states), labels).mul(new Scalar(labels.numel()));
    if (smoothing == 0) {
      return crossEntropy;
    }
    Tensor centeredEmbeddings =
        torch.embedding(table.getTensor(), labels).sub(table.getTensor().mean(0));
    return crossEntropy.add(states.mul(centeredEmbeddings).sum(), new Scalar(smoothing));
  }
}
