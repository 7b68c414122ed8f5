package org.tolkmt.neural;

import com.google.auto.service.AutoService;
import java.util.SplittableRandom;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.Setting;
import org.tolkmt.api.search.Decoder;
import org.tolkmt.api.search.Search;
import org.tolkmt.core.corpus.PhraseHash;

/** The searches of the neural engines. */
public final class Searches {
  private Searches() {}

  abstract static class NeuralSearch extends AbstractComponent implements Search<NeuralModel> {
    NeuralSearch(String name, String description) {
      super(name, description);
    }

    @Override
    public Class<NeuralModel> getModelType() {
      return NeuralModel.class;
    }
  }

  /// The search `neural`.
  @AutoService(Search.class)
  @SuppressWarnings("rawtypes") // A service file cannot name type arguments.
  public static final class Beam extends NeuralSearch {
    private final Setting<Integer> beamSize =
        integer("beam", 5, 1, AutoregressiveSearch.MAX_BEAM_SIZE, "beam size");
    private final Setting<Double> lengthPenalty =
        real("length-penalty", 1, 0, 5, "exponent of the length that divides the log probability");

    public Beam() {
      super("neural", "beam search for a neural model");
    }

    @Override
    public Decoder createDecoder(NeuralModel model) {
      return new NeuralDecoder(
          model, words -> DecodingStrategy::selectTopK, beamSize.get(), lengthPenalty.get());
    }
  }

  /// The search `greedy`.
  @AutoService(Search.class)
  @SuppressWarnings("rawtypes") // A service file cannot name type arguments.
  public static final class Greedy extends NeuralSearch {
    public Greedy() {
      super("greedy", "greedy search: a neural model's most probable token at each step");
    }

    @Override
    public Decoder createDecoder(NeuralModel model) {
      return new NeuralDecoder(
          model,
          words -> (logProbabilities, count) -> DecodingStrategy.selectTopK(logProbabilities, 1),
          1,
          1);
    }
  }

  /// The search `sampling`.
  @AutoService(Search.class)
  @SuppressWarnings("rawtypes") // A service file cannot name type arguments.
  public static final class Sampling extends NeuralSearch {
    private final Setting<Double> temperature =
        real(
            "temperature",
            1,
            0.01,
            100,
            "softmax temperature: below 1 sharpens the distribution, above 1 flattens it");
    private final Setting<String> seed =
        text(
            "seed",
            "1",
            "-?\\d+",
            "an integer",
            "random seed, which is combined with a hash of the sentence");

    public Sampling() {
      super("sampling", "samples each token from a neural model's distribution");
    }

    @Override
    public boolean usesSeed() {
      return true;
    }

    @Override
    public Decoder createDecoder(NeuralModel model) {
      return new NeuralDecoder(
          model,
          words ->
              DecodingStrategy.createSampler(
                  temperature.get(),
                  new SplittableRandom(PhraseHash.extend(seed.get().hashCode(), words.hashCode()))),
          1,
          1);
    }
  }
}
