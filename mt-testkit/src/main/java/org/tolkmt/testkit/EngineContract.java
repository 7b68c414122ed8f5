package org.tolkmt.testkit;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.tolkmt.api.Registry;
import org.tolkmt.api.Spec;
import org.tolkmt.api.align.AlignedCorpus;
import org.tolkmt.api.decode.Engine;
import org.tolkmt.api.decode.FeatureProvider;
import org.tolkmt.api.decode.ModelEngine;
import org.tolkmt.api.search.Decoder;
import org.tolkmt.api.search.DecoderInput;
import org.tolkmt.api.search.Hypothesis;
import org.tolkmt.api.search.Search;
import org.tolkmt.api.search.TranslationModel;
import org.tolkmt.api.text.Corpus;
import org.tolkmt.api.text.TextStep;
import org.tolkmt.api.tune.Tuner;

/// The contract of an [Engine].
public abstract class EngineContract extends Contract<Engine> {
  protected EngineContract(String... specs) {
    super(Engine.class, specs);
  }

  @ComponentTest
  void referencesOnlyExistingComponents(Engine engine) {
    Registry registry = context.registry();
    assertEquals(
        engine instanceof ModelEngine,
        engine.features().isEmpty(),
        "an engine has either its own model or features");
    engine.features().forEach(spec -> registry.get(FeatureProvider.class, spec));
    registry.get(Search.class, engine.search());
    // A plugin that depends on mt-api alone has no text steps on its class path.
    if (!registry.getAll(TextStep.class).isEmpty()) {
      Stream.concat(engine.getSourceSteps().stream(), engine.getTargetSteps().stream())
          .forEach(spec -> registry.get(TextStep.class, spec));
    }
    if (!engine.getTuner().equals("none")) {
      registry.get(Tuner.class, engine.getTuner());
    }
  }

  /// An engine of features is not trained here: each feature has a [FeatureContract].
  @ComponentTest
  void trainsReloadsAndTranslates(Engine engine, @TempDir Path directory) throws IOException {
    assumeTrue(engine instanceof ModelEngine, "only a ModelEngine has its own model");
    Path modelDirectory = Files.createDirectory(directory.resolve("model"));
    ((ModelEngine<?>) engine)
        .train(new ToyTrainingData(directory.resolve("checkpoints")), modelDirectory, context);
    List<DecoderInput> inputs =
        Stream.of(Corpora.getAlignedCorpus().source().words(0), List.of("s1", "unseen", "s2"))
            .map(DecoderInput::of)
            .toList();
    assertEquals(
        loadAndTranslate(engine.spec(), modelDirectory, inputs),
        loadAndTranslate(engine.spec(), modelDirectory, inputs),
        "a reloaded model gives the same translations");
  }

  /// Uses a new instance of the engine, so that only the files carry the model.
  private List<List<String>> loadAndTranslate(Spec spec, Path directory, List<DecoderInput> inputs)
      throws IOException {
    Registry registry = context.registry();
    ModelEngine<?> engine = (ModelEngine<?>) registry.get(Engine.class, spec);
    AlignedCorpus corpus = Corpora.getAlignedCorpus();
    TranslationModel model =
        engine.load(
            new FeatureProvider.Stored(
                directory,
                corpus.source().vocabulary(),
                corpus.target().vocabulary(),
                registry,
                Arena.ofAuto()));
    Decoder decoder = registry.get(Search.class, engine.search()).createCheckedDecoder(model);
    List<List<String>> translations = new ArrayList<>();
    for (List<DecoderInput> batch :
        inputs.stream().gather(Gatherers.windowFixed(decoder.getBatchSize())).toList()) {
      List<List<Hypothesis>> nBestLists = decoder.decodeBatch(batch, 3);
      assertEquals(batch.size(), nBestLists.size(), "each input has an n-best list");
      for (int i = 0; i < batch.size(); i++) {
        assertNBestList(batch.get(i), nBestLists.get(i));
        translations.add(nBestLists.get(i).getFirst().tokens());
      }
    }
    return translations;
  }

  private static void assertNBestList(DecoderInput input, List<Hypothesis> hypotheses) {
    assertFalse(hypotheses.isEmpty(), "an n-best list is not empty");
    double previousScore = Double.MAX_VALUE;
    for (Hypothesis hypothesis : hypotheses) {
      assertTrue(hypothesis.score() <= previousScore, "scores are finite and descending");
      previousScore = hypothesis.score();
      assertArrayEquals(
          new float[] {(float) hypothesis.score()},
          hypothesis.features().dense(),
          1e-5f,
          "the only feature value is the score");
      assertLinks(
          IntStream.of(hypothesis.alignment()).sorted().toArray(),
          input.words().size(),
          hypothesis.tokens().size());
      assertNotNull(hypothesis.explain(), "a hypothesis has an explanation");
    }
  }

  private record ToyTrainingData(Path checkpointDirectory) implements FeatureProvider.TrainingData {
    @Override
    public AlignedCorpus alignedCorpus() {
      return Corpora.getAlignedCorpus();
    }

    @Override
    public Corpus targetText() {
      return Corpora.getAlignedCorpus().target();
    }

    @Override
    public AlignedCorpus getDevelopmentSet() {
      return Corpora.getAlignedCorpus();
    }

    @Override
    public Path getCheckpointDirectory() throws IOException {
      return Files.createDirectories(checkpointDirectory);
    }
  }
}
