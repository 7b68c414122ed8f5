package org.tolkmt.align.fertility;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleConsumer;
import org.tolkmt.align.em.Distributions;
import org.tolkmt.align.em.Lexicon;

/// Maximizes the probability of one pair's alignment by moves (realigning one target word) and
/// swaps (exchanging the source positions of two target words), under
///
/// ```text
/// p(f, a | e) = C(m − φ0, φ0) p0^(m − 2φ0) p1^φ0 · Π n(φ_i | e_i) · Π t(f_j | e_a_j) · distortion
/// ```
///
/// For a neighbour, the ratio of the first three factors and of an absolute distortion takes
/// constant time. A relative distortion takes linear time, and is computed only if that ratio is at
/// least `MIN_CANDIDATE_RATIO`.
public final class HillClimber implements DistortionModel.StepVisitor {
  private static final double MIN_CANDIDATE_RATIO = 1e-4;
  private static final double MIN_COUNTED_RATIO = 1e-3;

  /// The factor for each word above the maximum fertility. It is non-zero, so that the search can
  /// start from any alignment.
  private static final double EXCESS_FERTILITY_PENALTY = 1e-6;

  private final Tableau tableau;
  private final Parameters parameters;
  private final int m;
  private final int n;
  private final float[] emissions;
  private final float[] nullEmissions;

  /// By source position, the ratio of the fertility term at φ + 1 to the term at φ.
  private final double[] incrementRatios;

  /// By source position, the ratio of the fertility term at φ − 1 to the term at φ.
  private final double[] decrementRatios;

  private final List<Neighbour> neighbours = new ArrayList<>();
  private double stepProduct;

  public record Parameters(
      Lexicon lexicon,
      Distributions fertilities,
      double p1,
      DistortionModel distortion,
      Distributions steps) {}

  /// Realigns target position `j` to source position `i`, and `j2` to `i2`. In a move, both are
  /// equal. `ratio` is the probability relative to the current alignment.
  private record Neighbour(int j, int i, int j2, int i2, double ratio) {}

  public HillClimber(Tableau tableau, Parameters parameters) {
    this.tableau = tableau;
    this.parameters = parameters;
    m = tableau.f.length;
    n = tableau.e.length;
    emissions = new float[m * n];
    nullEmissions = new float[m];
    incrementRatios = new double[n + 1];
    decrementRatios = new double[n + 1];
    parameters.lexicon.fillEmissions(tableau.e, tableau.f, emissions, nullEmissions);
    for (int j = 0; j < m; j++) {
      for (int i = 1; i <= n; i++) {
        stepProduct = 1;
        parameters.distortion.visitAbsoluteStep(tableau, j, i, this);
        emissions[j * n + i - 1] *= (float) stepProduct;
      }
    }
  }

  /// Hill-climbs to a local maximum, and returns ln p(f, a | e).
  public double climb() {
    double score = computeLogProbability();
    for (double previousScore = Double.NEGATIVE_INFINITY; score > previousScore; ) {
      previousScore = score;
      findNeighbours();
      // Most improving neighbours still improve after the best is applied, so try them all before
      // searching again.
      for (Neighbour neighbour :
          neighbours.stream()
              .filter(candidate -> candidate.ratio > 1)
              .sorted(Comparator.comparingDouble(Neighbour::ratio).reversed())
              .toList()) {
        score = applyIfBetter(neighbour, score);
      }
    }
    return score;
  }

  private double applyIfBetter(Neighbour neighbour, double score) {
    int i = tableau.a[neighbour.j];
    int i2 = tableau.a[neighbour.j2];
    reassign(neighbour.j, neighbour.i, neighbour.j2, neighbour.i2);
    double newScore = computeLogProbability();
    if (newScore > score + 1e-9) {
      return newScore;
    }
    reassign(neighbour.j, i, neighbour.j2, i2);
    return score;
  }

  /// Sets the tableau to each neighbour in turn and finally to the local maximum, and passes the
  /// normalized probability of each to `visitor`.
  void forEachNeighbour(DoubleConsumer visitor) {
    neighbours.removeIf(neighbour -> neighbour.ratio < MIN_COUNTED_RATIO);
    double total = 1 + neighbours.stream().mapToDouble(Neighbour::ratio).sum();
    for (Neighbour neighbour : neighbours) {
      int i = tableau.a[neighbour.j];
      int i2 = tableau.a[neighbour.j2];
      reassign(neighbour.j, neighbour.i, neighbour.j2, neighbour.i2).buildTablets();
      visitor.accept(neighbour.ratio / total);
      reassign(neighbour.j, i, neighbour.j2, i2);
    }
    tableau.buildTablets();
    visitor.accept(1 / total);
  }

  private Tableau reassign(int j, int i, int j2, int i2) {
    tableau.move(j, i);
    tableau.move(j2, i2);
    return tableau;
  }

  private void findNeighbours() {
    neighbours.clear();
    for (int i = 0; i <= n; i++) {
      int phi = tableau.fertility[i];
      incrementRatios[i] = computeFertilityTerm(i, phi + 1) / computeFertilityTerm(i, phi);
      decrementRatios[i] =
          phi == 0 ? 0 : computeFertilityTerm(i, phi - 1) / computeFertilityTerm(i, phi);
    }
    double currentDistortion = computeRelativeDistortion();
    for (int j = 0; j < m; j++) {
      int from = tableau.a[j];
      double inverseEmission = 1 / getEmission(j, from);
      for (int i = 0; i <= n; i++) {
        if (i != from) {
          addNeighbour(
              j,
              i,
              j,
              i,
              inverseEmission * decrementRatios[from] * incrementRatios[i] * getEmission(j, i),
              currentDistortion);
        }
      }
      for (int j2 = j + 1; j2 < m; j2++) {
        int other = tableau.a[j2];
        if (other != from) {
          addNeighbour(
              j,
              other,
              j2,
              from,
              inverseEmission
                  * getEmission(j, other)
                  * getEmission(j2, from)
                  / getEmission(j2, other),
              currentDistortion);
        }
      }
    }
  }

  private void addNeighbour(int j, int i, int j2, int i2, double ratio, double currentDistortion) {
    if (ratio >= MIN_CANDIDATE_RATIO) {
      int old = tableau.a[j];
      int old2 = tableau.a[j2];
      reassign(j, i, j2, i2);
      neighbours.add(
          new Neighbour(j, i, j2, i2, ratio * computeRelativeDistortion() / currentDistortion));
      reassign(j, old, j2, old2);
    }
  }

  /// Returns `t(f_j | e_i)` times the absolute distortion probability.
  private double getEmission(int j, int i) {
    return i == 0 ? nullEmissions[j] : emissions[j * n + i - 1];
  }

  /// Returns `n(φ | e_i)`, or the binomial term for NULL.
  private double computeFertilityTerm(int i, int phi) {
    int allowed = Math.min(phi, i == 0 ? m / 2 : FertilityModel.FERTILITY_COUNT - 1);
    double probability =
        phi == allowed ? 1 : Math.pow(EXCESS_FERTILITY_PENALTY, Math.min(phi - allowed, 40));
    if (i > 0) {
      return probability
          * parameters.distortion.countPermutations(allowed)
          * parameters.fertilities.getProbability(
              tableau.e[i - 1], allowed, 0, FertilityModel.FERTILITY_COUNT - 1);
    }
    for (int k = 1; k <= allowed; k++) {
      probability *= parameters.p1 * (m - allowed - k + 1) / k;
    }
    return probability * Math.pow(1 - parameters.p1, m - 2 * allowed);
  }

  private double computeRelativeDistortion() {
    stepProduct = 1;
    if (parameters.distortion.isRelative()) {
      parameters.distortion.visitRelativeSteps(tableau.buildTablets(), this);
    }
    return Math.max(Double.MIN_NORMAL, stepProduct);
  }

  @Override
  public void visitStep(int context, int step, int minStep, int maxStep) {
    stepProduct *=
        parameters.steps.getProbability(
            context,
            DistortionModel.MAX_DISTANCE + step,
            DistortionModel.MAX_DISTANCE + minStep,
            DistortionModel.MAX_DISTANCE + maxStep);
  }

  public double computeLogProbability() {
    double sum = Math.log(computeRelativeDistortion());
    for (int i = 0; i <= n; i++) {
      sum += Math.log(Math.max(Double.MIN_NORMAL, computeFertilityTerm(i, tableau.fertility[i])));
    }
    for (int j = 0; j < m; j++) {
      sum += Math.log(getEmission(j, tableau.a[j]));
    }
    return sum;
  }
}
