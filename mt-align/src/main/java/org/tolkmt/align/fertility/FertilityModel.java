package org.tolkmt.align.fertility;

import org.slf4j.LoggerFactory;
import org.tolkmt.align.em.DirectionalAlignment;
import org.tolkmt.align.em.Distributions;
import org.tolkmt.align.em.EmIterations;
import org.tolkmt.align.em.FixedPoint;
import org.tolkmt.align.em.Lexicon;
import org.tolkmt.api.Context;
import org.tolkmt.api.text.Corpus;

/// One direction of Models 3, 4 and 5. Summing over all alignments is intractable, so the E step
/// hill-climbs from each pair's previous alignment to a local maximum, and counts that alignment
/// and its neighbours.
public final class FertilityModel {
  /// Fertilities from 0 to 9; higher ones count as 9.
  public static final int FERTILITY_COUNT = 10;

  public static final int STEP_COUNT = 2 * DistortionModel.MAX_DISTANCE + 1;

  private static final double FERTILITY_SMOOTHING = 8;
  private static final double STEP_SMOOTHING = 100;

  private final Corpus source;
  private final Corpus target;
  private final DirectionalAlignment alignment;
  private final double p1;
  private final Context context;
  private final int[] pairs;
  private Lexicon lexicon;

  /// Initializes from another model's `lexicon` and `alignment`. Pairs longer than
  /// [EmIterations#MAX_LENGTH] keep their initial alignment.
  public FertilityModel(
      Corpus source,
      Corpus target,
      Lexicon lexicon,
      DirectionalAlignment alignment,
      double p1,
      Context context) {
    this.source = source;
    this.target = target;
    this.lexicon = lexicon;
    this.alignment = alignment;
    this.p1 = p1;
    this.context = context;
    pairs = EmIterations.selectPairs(source, target, EmIterations.MAX_LENGTH);
  }

  public DirectionalAlignment getAlignment() {
    return alignment;
  }

  public void train(DistortionModel distortion, int iterations) {
    if (pairs.length == 0) {
      LoggerFactory.getLogger(FertilityModel.class)
          .warn(
              "No pair is short enough for {}, so the HMM's links are kept", distortion.getName());
      return;
    }
    // Initialize the new model's tables from the previous model's alignment.
    Counts counts =
        EmIterations.accumulate(
            distortion.getName() + ", start",
            pairs.length,
            context,
            () -> new Counts(distortion),
            (sum, k) -> sum.addFertilitiesAndSteps(createTableau(pairs[k]).buildTablets(), 1),
            Counts::merge);
    for (int iteration = 1; iteration <= iterations; iteration++) {
      String taskName = distortion.getName() + ", iteration " + iteration;
      HillClimber.Parameters parameters =
          new HillClimber.Parameters(
              lexicon, counts.estimateFertilities(), p1, distortion, counts.estimateSteps());
      counts =
          EmIterations.accumulate(
              taskName,
              pairs.length,
              context,
              () -> new Counts(distortion),
              (sum, k) -> addExpectedCounts(pairs[k], parameters, sum),
              Counts::merge);
      EmIterations.logPerplexity(
          taskName, FixedPoint.toDouble(counts.logLikelihood), counts.tokenCount);
      lexicon = counts.translations.normalize();
    }
  }

  private Tableau createTableau(int pair) {
    return new Tableau(
        source.sentence(pair), target.sentence(pair), j -> alignment.get(pair, j) + 1);
  }

  private void addExpectedCounts(int pair, HillClimber.Parameters parameters, Counts counts) {
    Tableau tableau = createTableau(pair);
    HillClimber climber = new HillClimber(tableau, parameters);
    counts.logLikelihood += FixedPoint.of(climber.climb());
    counts.tokenCount += tableau.f.length;
    double[] linkWeights = new double[tableau.f.length * (tableau.e.length + 1)];
    climber.forEachNeighbour(weight -> {
      counts.addFertilitiesAndSteps(tableau, weight);
      for (int j = 0; j < tableau.f.length; j++) {
        linkWeights[tableau.a[j] * tableau.f.length + j] += weight;
      }
    });
    for (int j = 0; j < tableau.f.length; j++) {
      alignment.set(pair, j, tableau.a[j] - 1);
      counts.translations.addNullCount(tableau.f[j], linkWeights[j]);
      for (int i = 1; i <= tableau.e.length; i++) {
        counts.translations.add(
            tableau.e[i - 1], tableau.f[j], linkWeights[i * tableau.f.length + j]);
      }
    }
  }

  private final class Counts {
    final Lexicon.Counts translations = new Lexicon.Counts(source, target);
    long logLikelihood;
    long tokenCount;
    private final DistortionModel distortion;
    private final long[] fertilities = new long[source.vocabulary().size() * FERTILITY_COUNT];
    private final long[] steps;

    Counts(DistortionModel distortion) {
      this.distortion = distortion;
      steps = new long[distortion.getContextCount() * STEP_COUNT];
    }

    /// Adds `weight` to the count of each fertility and step. Requires [Tableau#buildTablets].
    void addFertilitiesAndSteps(Tableau tableau, double weight) {
      long count = FixedPoint.of(weight);
      for (int i = 1; i <= tableau.e.length; i++) {
        fertilities[
                tableau.e[i - 1] * FERTILITY_COUNT
                    + Math.min(tableau.fertility[i], FERTILITY_COUNT - 1)] +=
            count;
      }
      distortion.visitSteps(
          tableau,
          (context, step, minStep, maxStep) ->
              steps[context * STEP_COUNT + DistortionModel.MAX_DISTANCE + step] += count);
    }

    Counts merge(Counts other) {
      translations.merge(other.translations);
      FixedPoint.addAll(other.fertilities, fertilities);
      FixedPoint.addAll(other.steps, steps);
      logLikelihood += other.logLikelihood;
      tokenCount += other.tokenCount;
      return this;
    }

    Distributions estimateFertilities() {
      return new Distributions(fertilities, FERTILITY_COUNT, 0, FERTILITY_SMOOTHING);
    }

    Distributions estimateSteps() {
      return new Distributions(steps, STEP_COUNT, distortion.getHeadContextCount(), STEP_SMOOTHING);
    }
  }
}
