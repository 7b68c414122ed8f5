package org.tolkmt.pipeline.train;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.tolkmt.api.Context;
import org.tolkmt.api.align.AlignedCorpus;
import org.tolkmt.api.align.Alignments;
import org.tolkmt.api.decode.FeatureProvider;
import org.tolkmt.api.decode.FeatureProvider.Needs;
import org.tolkmt.api.decode.Trainable;
import org.tolkmt.api.text.Corpus;
import org.tolkmt.core.corpus.EncodedCorpus;
import org.tolkmt.pipeline.stage.Stage;

/// The stages that features can train on.
///
/// @param developmentSource also the in-domain sample for [MooreLewisSelector]
record TrainingInputs(
    PairStages pairs,
    Stage target,
    Stage monolingual,
    Stage developmentSource,
    Stage developmentTarget) {
  /// Returns the stages that `feature` depends on. The first contains its main corpus.
  List<Stage> getRequiredStages(Trainable<?> feature) {
    return switch (feature.needs()) {
      case NOTHING, FILES -> List.of();
      case TARGET_TEXT -> List.of(target);
      case MONOLINGUAL_TEXT -> List.of(monolingual);
      case ALIGNED_CORPUS -> List.of(pairs.getLastStage());
      case SIMILAR_PAIRS -> List.of(pairs.getLastStage(), developmentSource);
      case PAIRS -> List.of(pairs.getLastStage(), developmentSource, developmentTarget);
    };
  }

  /// Returns a view that rejects access to data that `feature` did not declare. Such data is not in
  /// its fingerprint, so the stage cache could return a stale result.
  FeatureProvider.TrainingData createRestrictedView(
      Trainable<?> feature, Path checkpoints, Context context) {
    return new FeatureProvider.TrainingData() {
      @Override
      public AlignedCorpus alignedCorpus() {
        require(Needs.ALIGNED_CORPUS, Needs.SIMILAR_PAIRS, Needs.PAIRS);
        AlignedCorpus all = pairs.readCorpus(context.getArenaOrAuto());
        return feature.needs() == Needs.SIMILAR_PAIRS
            ? MooreLewisSelector.selectPairs(
                all, TextStages.read(developmentSource, context), context)
            : all;
      }

      @Override
      public Corpus targetText() {
        require(Needs.TARGET_TEXT, Needs.MONOLINGUAL_TEXT);
        return EncodedCorpus.selectNonBlank(
            TextStages.read(getRequiredStages(feature).get(0), context), context);
      }

      @Override
      public AlignedCorpus getDevelopmentSet() {
        require(Needs.PAIRS);
        return new AlignedCorpus(
            TextStages.read(developmentSource, context),
            TextStages.read(developmentTarget, context),
            Alignments.NONE);
      }

      @Override
      public Path getCheckpointDirectory() throws IOException {
        return Files.createDirectories(checkpoints);
      }

      private void require(Needs... needs) {
        if (!List.of(needs).contains(feature.needs())) {
          throw new IllegalStateException(
              feature.name() + " did not declare that it needs " + needs[0]);
        }
      }
    };
  }
}
