package org.tolkmt.pipeline.train;

import java.lang.foreign.Arena;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.tolkmt.api.Context;
import org.tolkmt.api.align.AlignedCorpus;
import org.tolkmt.api.align.Aligner;
import org.tolkmt.api.align.Alignments;
import org.tolkmt.api.align.ModelAligner;
import org.tolkmt.api.text.Corpus;
import org.tolkmt.core.corpus.CheckedSymmetrizer;
import org.tolkmt.core.corpus.EncodedCorpus;
import org.tolkmt.core.corpus.MappedVocabulary;
import org.tolkmt.core.corpus.PackedAlignments;
import org.tolkmt.pipeline.CleaningResult;
import org.tolkmt.pipeline.config.DistortionLimitEstimator;
import org.tolkmt.pipeline.config.TrainingPlan;
import org.tolkmt.pipeline.model.Manifest;
import org.tolkmt.pipeline.model.ModelDirectory;
import org.tolkmt.pipeline.stage.Fingerprint;
import org.tolkmt.pipeline.stage.Stage;
import org.tolkmt.pipeline.stage.StageMetadata;

/// The corpus cleaning and word alignment stages.
final class PairStages {
  private static final String SOURCE_FILE = "source.bin";
  private static final String TARGET_FILE = "target.bin";
  private static final String ALIGNMENT_FILE = "links.bin";

  private final ModelDirectory model;
  private final TrainingPlan plan;
  private final Context context;
  private final Stage cleaningStage;
  private final Stage alignmentStage;

  /// With a cluster, corpora are only mapped. They are cached in the arena of `context`, which
  /// outlives the stages, so that each is sent to the cluster once.
  private final Map<Path, Object> mappedCorpora = new HashMap<>();

  PairStages(ModelDirectory model, TrainingPlan plan, Context context, Stage source, Stage target) {
    this.model = model;
    this.plan = plan;
    this.context = context;
    cleaningStage = createCleaningStage(source, target);
    alignmentStage = createAlignmentStage(cleaningStage);
  }

  /// Returns the last stage that the plan needs. Its fingerprint covers the earlier ones.
  Stage getLastStage() {
    return plan.needsAlignments() ? alignmentStage : cleaningStage;
  }

  /// Returns a corpus that is valid at least until `arena` closes.
  AlignedCorpus readCorpus(Arena arena) {
    return readCached(
        getLastStage().getOrBuildOutput(),
        AlignedCorpus.class,
        directory ->
            new AlignedCorpus(
                readSide(cleaningStage, SOURCE_FILE, arena),
                readSide(cleaningStage, TARGET_FILE, arena),
                plan.needsAlignments()
                    ? PackedAlignments.read(
                        directory.resolve(ALIGNMENT_FILE), getReadContext(arena))
                    : Alignments.NONE));
  }

  private <T> T readCached(Path path, Class<T> type, Function<Path, T> reader) {
    T value =
        mappedCorpora.containsKey(path) ? type.cast(mappedCorpora.get(path)) : reader.apply(path);
    context.cluster().ifPresent(cluster -> mappedCorpora.put(path, value));
    return value;
  }

  /// Creates the stage that stores the vocabularies. It is kept in the model, so it also stores the
  /// cleaning statistics and the result of [DistortionLimitEstimator].
  Stage createVocabularyStage() {
    return model.createStage(
        "vocabularies",
        createFingerprint().add(getLastStage()),
        (out, arena) -> {
          StageMetadata.write(
              new TreeMap<>(
                  Map.of(
                      "pairs",
                      StageMetadata.read(cleaningStage),
                      DistortionLimitEstimator.KEY,
                      DistortionLimitEstimator.estimateLimit(readCorpus(arena)))),
              out);
          MappedVocabulary.write(
              readSide(cleaningStage, SOURCE_FILE, arena).vocabulary(),
              out.resolve(Manifest.SOURCE_VOCABULARY));
          MappedVocabulary.write(
              readSide(cleaningStage, TARGET_FILE, arena).vocabulary(),
              out.resolve(Manifest.TARGET_VOCABULARY));
        });
  }

  /// Stores the trained aligner in the model, for aligning new pairs. Returns empty unless the plan
  /// trains a [ModelAligner].
  Optional<Manifest.StoredComponent> storeAligner() {
    if (!plan.needsAlignments() || !(plan.aligner() instanceof ModelAligner)) {
      return Optional.empty();
    }
    Stage stage =
        model.createStage(
            "aligner",
            createFingerprint().add(alignmentStage),
            (out, _) ->
                Files.copy(
                    alignmentStage.getOrBuildOutput().resolve(Manifest.ALIGNER),
                    out.resolve(Manifest.ALIGNER)));
    stage.getOrBuildOutput();
    return Optional.of(new Manifest.StoredComponent(plan.aligner().spec(), stage.getName()));
  }

  private Stage createCleaningStage(Stage sourceText, Stage targetText) {
    return model.createStage(
        "pairs",
        createFingerprint().add(plan.cleaner()).add(sourceText).add(targetText),
        (out, arena) -> {
          Context stageContext = context.withArena(arena);
          Corpus source = TextStages.read(sourceText, stageContext);
          Corpus target = TextStages.read(targetText, stageContext);
          CleaningResult cleaning =
              CleaningResult.of(plan.cleaner(), source, target, context.threads());
          int[] kept = cleaning.kept();
          StageMetadata.write(
              new TreeMap<>(Map.of("kept", kept.length, "dropped", cleaning.dropped())), out);
          EncodedCorpus.select(source, kept, stageContext).write(out.resolve(SOURCE_FILE));
          EncodedCorpus.select(target, kept, stageContext).write(out.resolve(TARGET_FILE));
        });
  }

  private Stage createAlignmentStage(Stage cleaned) {
    Fingerprint inputs = createFingerprint().add(plan.symmetrizer()).add(cleaned);
    Context seeded = inputs.addTrained(plan.aligner(), context);
    return model.createStage(
        "links",
        inputs,
        (out, arena) -> {
          Corpus source = readSide(cleaned, SOURCE_FILE, arena);
          Corpus target = readSide(cleaned, TARGET_FILE, arena);
          Aligner.Directions directions =
              plan.aligner() instanceof ModelAligner modelAligner
                  ? modelAligner.align(
                      source, target, out.resolve(Manifest.ALIGNER), seeded.withArena(arena))
                  : plan.aligner().align(source, target, seeded.withArena(arena));
          Alignments symmetric =
              new CheckedSymmetrizer(plan.aligner().name(), plan.symmetrizer())
                  .symmetrize(directions, source, target);
          PackedAlignments.of(source.size(), context.withArena(arena), symmetric)
              .write(out.resolve(ALIGNMENT_FILE));
        });
  }

  private Corpus readSide(Stage pairs, String fileName, Arena arena) {
    return readCached(
        pairs.getOrBuildOutput().resolve(fileName),
        Corpus.class,
        file -> EncodedCorpus.read(file, getReadContext(arena)));
  }

  private Context getReadContext(Arena arena) {
    return context.cluster().isPresent() ? context : context.withArena(arena);
  }

  private Fingerprint createFingerprint() {
    return new Fingerprint(context.registry());
  }
}
