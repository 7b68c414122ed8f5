package org.tolkmt.eval;

import com.google.auto.service.AutoService;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.LoggerFactory;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.Registry;
import org.tolkmt.api.Setting;
import org.tolkmt.api.Spec;
import org.tolkmt.api.decode.Rescorer;
import org.tolkmt.api.tune.Metric;

/// Minimum Bayes risk reranking (Kumar and Byrne 2004). Ranks each candidate by its expected metric
/// value, with the candidates as pseudo-references weighted by `exp(scale * modelScore)`.
@AutoService(Rescorer.class)
public final class MinimumBayesRisk extends AbstractComponent implements Rescorer {
  private final Setting<Integer> candidates =
      integer("candidates", 50, 1, 10_000, "n-best size; time is quadratic in it");
  private final Setting<Double> scale =
      real("scale", 5, 0, 1000, "factor from model scores to log probabilities");
  private final Setting<Spec> metric =
      component("metric", Metric.class, "bleu", "the similarity of two candidates");

  public MinimumBayesRisk() {
    super(
        "mbr", "minimum Bayes risk: selects the candidate with the highest expected metric value");
  }

  @Override
  public int candidates() {
    return candidates.get();
  }

  @Override
  public Ranker createRanker(Registry registry) {
    return createRanker(registry, Locale.ROOT);
  }

  @Override
  public Ranker createRanker(Registry registry, Locale target) {
    Metric unresolved = registry.get(Metric.class, metric.get()).forSentences();
    // A tokenizer other than the one for spaced text is logged once.
    Set<String> knownSignatures = ConcurrentHashMap.newKeySet();
    knownSignatures.add(unresolved.signature(1));
    return (source, translations, scores) -> {
      Metric similarity = unresolved.forRanking(target, translations);
      if (knownSignatures.add(similarity.signature(1))) {
        LoggerFactory.getLogger(MinimumBayesRisk.class)
            .info("mbr compares translations by {} {}", similarity.name(), similarity.signature(1));
      }
      double best = Arrays.stream(scores).max().orElseThrow();
      double[] expectedGains = new double[scores.length];
      for (int reference = 0; reference < scores.length; reference++) {
        double weight = Math.exp(scale.get() * (scores[reference] - best));
        Metric.Judge judge = similarity.judge(List.of(translations.get(reference)));
        Arrays.setAll(
            expectedGains,
            k ->
                expectedGains[k]
                    + weight * similarity.quality(judge.statistics(translations.get(k))));
      }
      return expectedGains;
    };
  }
}
