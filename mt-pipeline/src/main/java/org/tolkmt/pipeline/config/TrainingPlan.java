package org.tolkmt.pipeline.config;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;
import org.tolkmt.api.Component;
import org.tolkmt.api.Context;
import org.tolkmt.api.Registry;
import org.tolkmt.api.align.Aligner;
import org.tolkmt.api.align.Symmetrizer;
import org.tolkmt.api.decode.FeatureProvider;
import org.tolkmt.api.decode.Trainable;
import org.tolkmt.api.lm.LanguageModelProvider;
import org.tolkmt.api.search.Search;
import org.tolkmt.api.text.Cleaner;
import org.tolkmt.api.text.TextStep;
import org.tolkmt.api.text.Tokenizer;
import org.tolkmt.api.tune.Metric;
import org.tolkmt.api.tune.Tuner;
import org.tolkmt.core.Plugins;

/** The components that one training run uses. */
public record TrainingPlan(
    Tokenizer tokenizer,
    List<TextStep> sourceSteps,
    List<TextStep> targetSteps,
    Cleaner cleaner,
    Aligner aligner,
    Symmetrizer symmetrizer,
    List<Trainable<?>> features,
    Map<String, List<Float>> weights,
    Search<?> search,
    boolean estimatesDistortionLimit,
    Optional<Tuner> tuner,
    Metric metric) {

  /// Returns the plugin jars that the trained model needs for translation.
  public List<String> getPluginJars() {
    return Stream.of(List.of(tokenizer, search), sourceSteps, targetSteps, features)
        .<Component>flatMap(List::stream)
        .filter(component -> !Plugins.isBuiltIn(component))
        .map(Plugins::getJarName)
        .distinct()
        .toList();
  }

  public boolean needs(FeatureProvider.Needs... any) {
    return features.stream().map(Trainable::needs).anyMatch(List.of(any)::contains);
  }

  public boolean needsAlignments() {
    return needs(FeatureProvider.Needs.ALIGNED_CORPUS, FeatureProvider.Needs.SIMILAR_PAIRS);
  }

  public boolean needsText() {
    return needsAlignments()
        || needs(FeatureProvider.Needs.PAIRS, FeatureProvider.Needs.TARGET_TEXT);
  }

  /// If `context` has a cluster, rejects an aligner that cannot use it, and warns about such
  /// features.
  public void checkClusterSupport(Context context) {
    if (context.cluster().isEmpty()) {
      return;
    }
    if (needsAlignments()) {
      aligner.checkClusterSupport(context);
    }
    List<String> local =
        features.stream()
            .filter(feature ->
                feature.needs() != FeatureProvider.Needs.NOTHING
                    && !isDistributed(feature, context.registry()))
            .map(Component::name)
            .distinct()
            .toList();
    if (!local.isEmpty()) {
      LoggerFactory.getLogger(TrainingPlan.class)
          .warn(
              "These features cannot be distributed, and will train on this machine: {}. All features of the preset classic can be distributed",
              String.join(", ", local));
    }
  }

  private static boolean isDistributed(Trainable<?> feature, Registry registry) {
    return feature.isDistributed()
        && feature.settings().stream()
            .filter(setting -> setting.service().equals(Optional.of(LanguageModelProvider.class)))
            .allMatch(setting ->
                registry.get(LanguageModelProvider.class, setting.text()).isDistributed());
  }
}
