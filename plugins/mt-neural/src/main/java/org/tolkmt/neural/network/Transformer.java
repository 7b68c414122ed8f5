package org.tolkmt.neural.network;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.bytedeco.pytorch.Tensor;

/** The Transformer (Vaswani et al. 2017), with normalisation before each sublayer. */
public final class Transformer implements Network {
  private final int width;
  private final Attention attention;
  private final Embedding sourceEmbedding;
  private final Embedding targetEmbedding;
  private final List<EncoderLayer> encoder;
  private final List<DecoderLayer> decoder;
  private final LayerNorm encoderNorm;
  private final LayerNorm decoderNorm;
  private final Tensor positionalEncodings;

  /// The network's dimensions. `width` must be a multiple of `headCount`.
  public record Shape(int layerCount, int width, int feedForwardWidth, int headCount) {}

  public Transformer(
      Parameters parameters, Shape shape, int sourceVocabularySize, int targetVocabularySize) {
    width = shape.width;
    attention = new Attention(shape.headCount);
    sourceEmbedding = new Embedding(parameters, sourceVocabularySize, width);
    targetEmbedding = new Embedding(parameters, targetVocabularySize, width);
    encoder =
        Stream.generate(() -> new EncoderLayer(parameters, shape)).limit(shape.layerCount).toList();
    decoder =
        Stream.generate(() -> new DecoderLayer(parameters, shape)).limit(shape.layerCount).toList();
    encoderNorm = new LayerNorm(parameters, width);
    decoderNorm = new LayerNorm(parameters, width);
    positionalEncodings = createPositionalEncodings(width);
  }

  private static Tensor createPositionalEncodings(int width) {
    float[] values = new float[NetworkVocabulary.MAX_LENGTH * width];
    for (int index = 0; index < values.length; index++) {
      int position = index / width;
      int pair = index % width / 2;
      double angle = position / StrictMath.pow(10_000, 2.0 * pair / width);
      values[index] =
          (float) (index % width % 2 == 0 ? StrictMath.sin(angle) : StrictMath.cos(angle));
    }
    return Torch.toTensor(values, NetworkVocabulary.MAX_LENGTH, width);
  }

  private Tensor embed(Embedding embedding, Tensor symbols, int position, Dropout dropout) {
    return dropout.apply(
        embedding.embed(symbols).add(positionalEncodings.narrow(0, position, symbols.size(1))));
  }

  /** The memory is each decoder layer's keys and values. */
  @Override
  public List<Tensor> encode(Tensor symbols, Dropout dropout) {
    Tensor x = embed(sourceEmbedding, symbols, 0, dropout);
    for (EncoderLayer layer : encoder) {
      x =
          layer.feedForward.forward(
              layer.selfAttention.forward(x, List.of(), new ArrayList<>(), false, dropout),
              dropout);
    }
    Tensor states = encoderNorm.forward(x);
    return decoder.stream()
        .flatMap(layer -> Stream.of(layer.keyProjection, layer.valueProjection))
        .map(projection -> attention.splitHeads(projection.forward(states)))
        .toList();
  }

  /// The cache is each layer's keys and values for the target prefix.
  @Override
  public Output decode(
      List<Tensor> memory, List<Tensor> cache, Tensor symbols, int position, Dropout dropout) {
    Tensor x = embed(targetEmbedding, symbols, position, dropout);
    List<Tensor> newCache = new ArrayList<>();
    Optional<Supplier<Tensor>> weights = Optional.empty();
    for (int k = 0; k < decoder.size(); k++) {
      DecoderLayer layer = decoder.get(k);
      x =
          layer.selfAttention.forward(
              x,
              cache.isEmpty() ? cache : cache.subList(2 * k, 2 * k + 2),
              newCache,
              cache.isEmpty(),
              dropout);
      Tensor queries = layer.queryProjection.forward(layer.norm.forward(x));
      Tensor keys = memory.get(2 * k);
      x =
          x.add(
              dropout.apply(
                  layer.outputProjection.forward(
                      attention.forward(queries, keys, memory.get(2 * k + 1), false))));
      x = layer.feedForward.forward(x, dropout);
      // The penultimate layer's attention is closest to a word alignment (Garg et al. 2019).
      if (k == Math.max(0, decoder.size() - 2)) {
        weights = Optional.of(() -> attention.computeWeights(queries, keys));
      }
    }
    return new Output(decoderNorm.forward(x), newCache, weights);
  }

  @Override
  public Embedding getOutputEmbedding() {
    return targetEmbedding;
  }

  private final class SelfAttention {
    private final LayerNorm norm;
    private final Linear inputProjection;
    private final Linear outputProjection;

    SelfAttention(Parameters parameters) {
      norm = new LayerNorm(parameters, width);
      inputProjection = new Linear(parameters, width, 3 * width);
      outputProjection = new Linear(parameters, width, width);
    }

    /// Applies the sublayer to `x`, and appends the keys and values of `cache` and `x` to
    /// `newCache`.
    Tensor forward(
        Tensor x, List<Tensor> cache, List<Tensor> newCache, boolean causal, Dropout dropout) {
      Tensor[] parts = inputProjection.forward(norm.forward(x)).chunk(3, -1).get();
      Tensor keys = attention.splitHeads(parts[1]);
      Tensor values = attention.splitHeads(parts[2]);
      if (!cache.isEmpty()) {
        keys = Torch.concat(2, cache.get(0), keys);
        values = Torch.concat(2, cache.get(1), values);
      }
      newCache.addAll(List.of(keys, values));
      return x.add(
          dropout.apply(
              outputProjection.forward(attention.forward(parts[0], keys, values, causal))));
    }
  }

  private record FeedForward(LayerNorm norm, Linear upProjection, Linear downProjection) {
    FeedForward(Parameters parameters, Shape shape) {
      this(
          new LayerNorm(parameters, shape.width),
          new Linear(parameters, shape.width, shape.feedForwardWidth),
          new Linear(parameters, shape.feedForwardWidth, shape.width));
    }

    Tensor forward(Tensor x, Dropout dropout) {
      return x.add(
          dropout.apply(downProjection.forward(upProjection.forward(norm.forward(x)).relu())));
    }
  }

  private final class EncoderLayer {
    final SelfAttention selfAttention;
    final FeedForward feedForward;

    EncoderLayer(Parameters parameters, Shape shape) {
      selfAttention = new SelfAttention(parameters);
      feedForward = new FeedForward(parameters, shape);
    }
  }

  private final class DecoderLayer {
    final SelfAttention selfAttention;
    final LayerNorm norm;
    final Linear queryProjection;
    final Linear keyProjection;
    final Linear valueProjection;
    final Linear outputProjection;
    final FeedForward feedForward;

    DecoderLayer(Parameters parameters, Shape shape) {
      selfAttention = new SelfAttention(parameters);
      norm = new LayerNorm(parameters, width);
      queryProjection = new Linear(parameters, width, width);
      keyProjection = new Linear(parameters, width, width);
      valueProjection = new Linear(parameters, width, width);
      outputProjection = new Linear(parameters, width, width);
      feedForward = new FeedForward(parameters, shape);
    }
  }
}
