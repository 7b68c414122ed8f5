package org.tolkmt.neural.network;

import java.util.List;
import java.util.Optional;
import org.bytedeco.pytorch.Scalar;
import org.bytedeco.pytorch.Tensor;
import org.jspecify.annotations.Nullable;

/// The recurrent encoder-decoder. The lower decoder layer reads the target prefix; the upper one
/// reads the lower's states and a source context vector. The context is either the encoder's last
/// state (Cho et al. 2014) or an attention-weighted mean of a bidirectional encoder's states
/// (Bahdanau, Cho and Bengio 2015).
public final class Recurrent implements Network {
  private static final Attention ATTENTION = new Attention(1);

  private final Embedding sourceEmbedding;
  private final Embedding targetEmbedding;
  private final Gru encoder;
  private final Linear bridge;
  private final Gru lowerDecoder;
  private final Gru upperDecoder;
  private final Linear outputProjection;
  private final LayerNorm norm;

  /// Maps the lower decoder's states to attention queries. Null without attention.
  private final @Nullable Linear queryProjection;

  public Recurrent(
      Parameters parameters,
      int width,
      boolean hasAttention,
      int sourceVocabularySize,
      int targetVocabularySize) {
    sourceEmbedding = new Embedding(parameters, sourceVocabularySize, width);
    targetEmbedding = new Embedding(parameters, targetVocabularySize, width);
    encoder =
        hasAttention
            ? new Gru(parameters, width, width / 2, 2)
            : new Gru(parameters, width, width, 1);
    bridge = new Linear(parameters, width, width);
    lowerDecoder = new Gru(parameters, width, width, 1);
    upperDecoder = new Gru(parameters, 2 * width, width, 1);
    outputProjection = new Linear(parameters, 3 * width, width);
    norm = new LayerNorm(parameters, width);
    queryProjection = hasAttention ? new Linear(parameters, width, width) : null;
  }

  /// The memory is the encoder's last state, then the attention keys and values, if any.
  @Override
  public List<Tensor> encode(Tensor symbols, Dropout dropout) {
    Tensor embeddings = sourceEmbedding.embed(symbols);
    Gru.Result encoded = encoder.forward(dropout.apply(embeddings));
    // The values include the word embeddings, which helps to translate rare words.
    return queryProjection == null
        ? List.of(encoded.lastState())
        : List.of(
            encoded.lastState(),
            ATTENTION.splitHeads(encoded.states().mul(new Scalar(2))),
            ATTENTION.splitHeads(dropout.apply(encoded.states().add(embeddings, new Scalar(0.5)))));
  }

  /** The cache is the two layers' last states. */
  @Override
  public Output decode(
      List<Tensor> memory, List<Tensor> cache, Tensor symbols, int position, Dropout dropout) {
    long rows = symbols.size(0);
    Tensor summary = memory.get(0).expand(rows, -1);
    Tensor embeddings = dropout.apply(targetEmbedding.embed(symbols));
    Gru.Result lower =
        lowerDecoder.forward(
            embeddings, cache.isEmpty() ? bridge.forward(summary).tanh() : cache.get(0));

    Optional<Tensor> queries =
        Optional.ofNullable(queryProjection).map(projection -> projection.forward(lower.states()));
    Tensor context =
        queries
            .map(each -> ATTENTION.forward(each, memory.get(1), memory.get(2), false))
            .orElseGet(() -> summary.unsqueeze(1).expand(rows, symbols.size(1), -1));
    Tensor inputs = Torch.concat(2, dropout.apply(lower.states()), context);
    Gru.Result upper =
        cache.isEmpty() ? upperDecoder.forward(inputs) : upperDecoder.forward(inputs, cache.get(1));
    Tensor states =
        norm.forward(
            outputProjection
                .forward(Torch.concat(2, dropout.apply(upper.states()), inputs))
                .tanh());
    return new Output(
        dropout.apply(states),
        List.of(lower.lastState(), upper.lastState()),
        queries.map(each -> () -> ATTENTION.computeWeights(each, memory.get(1))));
  }

  @Override
  public Embedding getOutputEmbedding() {
    return targetEmbedding;
  }
}
