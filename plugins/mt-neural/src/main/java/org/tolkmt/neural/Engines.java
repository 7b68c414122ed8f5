package org.tolkmt.neural;

import com.google.auto.service.AutoService;
import org.tolkmt.api.Setting;
import org.tolkmt.api.UsageException;
import org.tolkmt.api.decode.Engine;
import org.tolkmt.neural.network.Network;
import org.tolkmt.neural.network.Parameters;
import org.tolkmt.neural.network.Recurrent;
import org.tolkmt.neural.network.Transformer;

/** The plugin's engines. */
public final class Engines {
  private Engines() {}

  /// The base of the two recurrent engines.
  abstract static class RecurrentEngine extends NeuralEngine {
    private final Setting<Integer> width =
        integer("width", 192, 2, 4096, "hidden size of each layer; must be even");
    private final boolean hasAttention;

    RecurrentEngine(String name, String description, boolean hasAttention) {
      super(name, description);
      this.hasAttention = hasAttention;
    }

    @Override
    final Network createNetwork(
        Parameters parameters, int sourceVocabularySize, int targetVocabularySize) {
      if (width.get() % 2 != 0) {
        throw new UsageException("width must be even, not " + width.get());
      }
      return new Recurrent(
          parameters, width.get(), hasAttention, sourceVocabularySize, targetVocabularySize);
    }
  }

  /// The engine `rnn`.
  @AutoService(Engine.class)
  public static final class RnnEngine extends RecurrentEngine {
    public RnnEngine() {
      super("rnn", "a recurrent encoder-decoder with one summary vector", false);
    }
  }

  /// The engine `attention`.
  @AutoService(Engine.class)
  public static final class AttentionEngine extends RecurrentEngine {
    public AttentionEngine() {
      super("attention", "a bidirectional recurrent encoder-decoder with attention", true);
    }
  }

  /// The engine `transformer`.
  @AutoService(Engine.class)
  public static final class TransformerEngine extends NeuralEngine {
    private final Setting<Integer> layerCount =
        integer("layers", 4, 1, 48, "number of layers in both the encoder and the decoder");
    private final Setting<Integer> width = integer("width", 128, 2, 4096, "hidden size");
    private final Setting<Integer> feedForwardWidth =
        integer("inner", 256, 1, 16_384, "hidden size of the feed-forward sublayers");
    private final Setting<Integer> headCount =
        integer("heads", 4, 1, 64, "number of attention heads; must divide width");

    public TransformerEngine() {
      super("transformer", "the Transformer");
    }

    @Override
    Network createNetwork(
        Parameters parameters, int sourceVocabularySize, int targetVocabularySize) {
      if (width.get() % headCount.get() != 0) {
        throw new UsageException("heads=" + headCount.get() + " must divide width=" + width.get());
      }
      return new Transformer(
          parameters,
          new Transformer.Shape(
              layerCount.get(), width.get(), feedForwardWidth.get(), headCount.get()),
          sourceVocabularySize,
          targetVocabularySize);
    }
  }
}
