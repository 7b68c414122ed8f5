package org.tolkmt.neural;

import com.google.auto.service.AutoService;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.Context;
import org.tolkmt.api.Progress;
import org.tolkmt.api.Registry;
import org.tolkmt.api.Setting;
import org.tolkmt.api.UsageException;
import org.tolkmt.api.decode.LinearRescorer;
import org.tolkmt.api.decode.Rescorer;
import org.tolkmt.core.io.Languages;
import org.tolkmt.neural.network.NetworkVocabulary;
import org.tolkmt.pipeline.ModelBrowser;
import org.tolkmt.pipeline.TranslationSystem;

/// Rescores n-best lists with three features: the decoder's score, a neural model's log
/// probability, and the length in that model's tokens.
@AutoService(Rescorer.class)
public final class NeuralRescorer extends AbstractComponent
    implements LinearRescorer, AutoCloseable {
  /// Translations per forward pass: few enough that their logits fit in the CPU cache.
  private static final int BATCH_SIZE = 25;

  private static final String NUMBER_PATTERN = "-?\\d+(\\.\\d+)?([eE]-?\\d+)?";

  private final Setting<Optional<Path>> modelDirectory =
      path("model", "directory of a neural model for the same language pair");
  private final Setting<Integer> candidateCount =
      integer("candidates", 100, 1, 100_000, "size of the n-best list to rescore");
  private final Setting<String> weights =
      text(
          "weights",
          "1 0.15 0.05",
          NUMBER_PATTERN + "( " + NUMBER_PATTERN + "){2}",
          "three space-separated numbers",
          "weights of the decoder's score, the log probability and the length");

  private @Nullable TranslationSystem loadedSystem;

  public NeuralRescorer() {
    super("neural", "rescores n-best lists with a neural model");
  }

  @Override
  public int candidates() {
    return candidateCount.get();
  }

  @Override
  public Setting<String> weights() {
    return weights;
  }

  private synchronized TranslationSystem getSystem(Registry registry) {
    if (modelDirectory.get().isEmpty()) {
      throw new UsageException("the setting 'model' is required, as in neural:model=DIR");
    }
    loadedSystem =
        loadedSystem != null
            ? loadedSystem
            : TranslationSystem.load(
                modelDirectory.get().orElseThrow(), new Context(1, 1, registry, Progress.NONE));
    return loadedSystem;
  }

  @Override
  public synchronized void close() {
    if (loadedSystem != null) {
      loadedSystem.close();
    }
  }

  @Override
  public void requireLanguages(Locale source, Locale target, Registry registry) {
    String modelSource = getSystem(registry).sourceLanguage().toLanguageTag();
    String modelTarget = getSystem(registry).targetLanguage().toLanguageTag();
    // An imported model has no language tags.
    if (!source.getLanguage().isEmpty()
        && !(Languages.isSameLanguage(source.toLanguageTag(), modelSource)
            && Languages.isSameLanguage(target.toLanguageTag(), modelTarget))) {
      throw new UsageException(
          "%s translates from %s to %s, not from %s to %s"
              .formatted(
                  modelDirectory.text(),
                  modelSource,
                  modelTarget,
                  source.toLanguageTag(),
                  target.toLanguageTag()));
    }
  }

  @Override
  public Valuer valuer(Registry registry) {
    ModelBrowser browser = getSystem(registry).browser();
    if (!(browser.getModel() instanceof NeuralModel neuralModel)) {
      throw new UsageException(
          modelDirectory.text() + " is not a neural model; train one with --engine transformer");
    }
    return (source, translations, scores) ->
        computeFeatures(
            neuralModel,
            browser.prepareSource(source),
            translations.stream().map(browser::prepareTarget).toList(),
            scores);
  }

  /// Returns the features of each target. If any sentence is too long for the network, both neural
  /// features are 0 for all targets.
  private static float[][] computeFeatures(
      NeuralModel neuralModel, List<String> source, List<List<String>> targets, double[] scores) {
    boolean isWithinMaxLength =
        Stream.concat(Stream.of(source), targets.stream())
            .allMatch(side -> side.size() < NetworkVocabulary.MAX_LENGTH);
    float[][] features = new float[targets.size()][];
    for (int first = 0; first < targets.size(); first += BATCH_SIZE) {
      List<List<String>> batch =
          targets.subList(first, Math.min(first + BATCH_SIZE, targets.size()));
      double[] logProbabilities =
          isWithinMaxLength
              ? neuralModel.computeLogProbabilities(source, batch)
              : new double[batch.size()];
      for (int k = 0; k < logProbabilities.length; k++) {
        features[first + k] =
            new float[] {
              (float) scores[first + k],
              (float) logProbabilities[k],
              isWithinMaxLength ? batch.get(k).size() : 0
            };
      }
    }
    return features;
  }
}
