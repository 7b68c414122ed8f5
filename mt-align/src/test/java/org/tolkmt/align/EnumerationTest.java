package org.tolkmt.align;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tolkmt.align.em.Distributions;
import org.tolkmt.align.em.FixedPoint;
import org.tolkmt.align.em.Lexicon;
import org.tolkmt.align.fertility.DistortionModel;
import org.tolkmt.align.fertility.FertilityModel;
import org.tolkmt.align.fertility.HillClimber;
import org.tolkmt.align.fertility.Model3Distortion;
import org.tolkmt.align.fertility.Model4Distortion;
import org.tolkmt.align.fertility.Model5Distortion;
import org.tolkmt.align.fertility.Tableau;
import org.tolkmt.align.hmm.ForwardBackward;
import org.tolkmt.align.hmm.JumpDistribution;
import org.tolkmt.api.text.Corpus;
import org.tolkmt.testkit.Corpora;

/// Checks the dynamic programs and generative models against exhaustive enumeration of alignments.
class EnumerationTest {
  /// Visits every alignment of `m` target words to the positions 0 (NULL) to `n`.
  private static void forEachAlignment(int m, int n, Consumer<int[]> visitor) {
    for (int code = 0; code < Math.pow(n + 1, m); code++) {
      int[] a = new int[m];
      for (int j = 0, rest = code; j < m; j++, rest /= n + 1) {
        a[j] = rest % (n + 1);
      }
      visitor.accept(a);
    }
  }

  @ParameterizedTest
  @CsvSource({"1,1", "4,3", "3,9", "5,2"})
  void forwardBackwardEqualsEnumeration(int m, int n) {
    Random random = new Random(m);
    JumpDistribution jumps =
        JumpDistribution.estimate(
            random.longs(JumpDistribution.allocateCounts(2).length, 0, 1 << 27).toArray());
    int[] e = random.ints(n, 0, 4).toArray();
    int[] f = random.ints(m, 0, 4).toArray();
    ForwardBackward forwardBackward = new ForwardBackward(jumps, 0.2f);
    forwardBackward.prepare(e, f);
    IntStream.range(0, m * n)
        .forEach(cell -> forwardBackward.getEmissions()[cell] = random.nextFloat());
    IntStream.range(0, m).forEach(j -> forwardBackward.getNullEmissions()[j] = random.nextFloat());
    long[] actualJumps = JumpDistribution.allocateCounts(2);
    double logLikelihood = forwardBackward.run(actualJumps);

    float[] w = jumps.weights();
    IntUnaryOperator originRow =
        i -> i == 0 ? JumpDistribution.START_ROW : jumps.getOriginRow(e[i - 1]);
    double[][] links = new double[m][n + 1];
    double[] expectedJumps = new double[actualJumps.length];
    forEachAlignment(
        m,
        n,
        a -> {
          double p = 1;
          int last = 0;
          double[] pathJumps = new double[actualJumps.length];
          for (int j = 0; j < m; j++) {
            int from = last;
            int row = jumps.getEmissionRow(f[j]);
            IntToDoubleFunction weight =
                bucket -> w[originRow.applyAsInt(from) + bucket] * w[row + bucket];
            double far = weight.applyAsDouble(JumpDistribution.FAR_BUCKET) / n;
            IntToDoubleFunction near =
                i ->
                    Math.abs(i - from) > JumpDistribution.MAX_NEAR_JUMP
                        ? 0
                        : weight.applyAsDouble(i - from + JumpDistribution.MAX_NEAR_JUMP);
            if (a[j] == 0) {
              p *= 0.2 * forwardBackward.getNullEmissions()[j];
            } else {
              double jump = far + near.applyAsDouble(a[j]);
              p *=
                  0.8
                      * jump
                      / (n * far + IntStream.rangeClosed(1, n).mapToDouble(near).sum())
                      * forwardBackward.getEmissions()[j * n + a[j] - 1];
              pathJumps[row + JumpDistribution.FAR_BUCKET] += far / jump;
              if (jump > far) {
                pathJumps[row + a[j] - from + JumpDistribution.MAX_NEAR_JUMP] += 1 - far / jump;
              }
              last = a[j];
            }
          }
          int exit = originRow.applyAsInt(last);
          double pathProbability =
              p
                  * (w[exit + JumpDistribution.FAR_BUCKET] / n
                      + (n + 1 - last > JumpDistribution.MAX_NEAR_JUMP
                          ? 0
                          : w[exit + n + 1 - last + JumpDistribution.MAX_NEAR_JUMP]));
          IntStream.range(0, m).forEach(j -> links[j][a[j]] += pathProbability);
          Arrays.setAll(
              expectedJumps, cell -> expectedJumps[cell] + pathProbability * pathJumps[cell]);
        });
    double total = Arrays.stream(links[0]).sum();
    assertThat(logLikelihood).isCloseTo(Math.log(total), within(1e-5));
    for (int word : f) {
      for (int cell = jumps.getEmissionRow(word);
          cell < jumps.getEmissionRow(word) + JumpDistribution.BUCKET_COUNT;
          cell++) {
        assertThat(FixedPoint.toDouble(actualJumps[cell]))
            .isCloseTo(expectedJumps[cell] / total, within(1e-3));
      }
    }
    for (int cell = 0; cell < m * n; cell++) {
      assertThat((double) forwardBackward.getPosterior(cell / n, cell % n))
          .isCloseTo(links[cell / n][cell % n + 1] / total, within(1e-5));
    }
  }

  private static Distributions createRandomDistributions(
      int contexts, int outcomes, Random random) {
    return new Distributions(
        random.longs((long) contexts * outcomes, 1, 1 << 24).toArray(), outcomes, 0, 1);
  }

  /// Returns the total probability of all alignments of four target words with the given
  /// `fertilities`.
  private static double computeTotalMass(DistortionModel distortion, int... fertilities) {
    Distributions steps =
        createRandomDistributions(
            distortion.getContextCount(), FertilityModel.STEP_COUNT, new Random(1));
    double[] sum = {0};
    forEachAlignment(
        4,
        2,
        a -> {
          Tableau tableau = new Tableau(new int[2], new int[4], j -> a[j]).buildTablets();
          double[] p = {
            distortion.countPermutations(fertilities[1])
                * distortion.countPermutations(fertilities[2])
          };
          distortion.visitSteps(
              tableau,
              (context, step, minStep, maxStep) ->
                  p[0] *=
                      steps.getProbability(
                          context,
                          DistortionModel.MAX_DISTANCE + step,
                          DistortionModel.MAX_DISTANCE + minStep,
                          DistortionModel.MAX_DISTANCE + maxStep));
          sum[0] += Arrays.equals(tableau.fertility, fertilities) ? p[0] : 0;
        });
    return sum[0];
  }

  @Test
  void onlyModelFiveIsNonDeficient() {
    for (int[] fertilities : new int[][] {{0, 2, 2}, {1, 2, 1}, {1, 0, 3}}) {
      assertThat(computeTotalMass(new Model5Distortion(new int[1]), fertilities))
          .isCloseTo(1, within(1e-9));
      assertThat(computeTotalMass(new Model4Distortion(new int[1], new int[1]), fertilities))
          .isStrictlyBetween(0.0, 0.9);
      assertThat(computeTotalMass(new Model3Distortion(), fertilities)).isStrictlyBetween(0.0, 0.9);
    }
  }

  @Test
  void hillClimbingEndsAtALocalMaximum() {
    Random random = new Random(3);
    Corpus words = Corpora.of(List.of("a b c d e"));
    Lexicon.Counts counts = new Lexicon.Counts(words, words);
    IntStream.range(0, 25).forEach(k -> counts.add(k / 5, k % 5, 0.1 + random.nextDouble()));
    IntStream.range(0, 5).forEach(f -> counts.addNullCount(f, 1));
    for (DistortionModel distortion :
        List.of(
            new Model3Distortion(),
            new Model4Distortion(new int[5], new int[5]),
            new Model5Distortion(new int[5]))) {
      HillClimber.Parameters parameters =
          new HillClimber.Parameters(
              counts.normalize(),
              createRandomDistributions(5, FertilityModel.FERTILITY_COUNT, random),
              0.2,
              distortion,
              createRandomDistributions(
                  distortion.getContextCount(), FertilityModel.STEP_COUNT, random));
      int[] e = {0, 1, 2};
      int[] f = {4, 3, 2, 1};
      Tableau optimum = new Tableau(e, f, j -> 0);
      double best = new HillClimber(optimum, parameters).climb();
      forEachAlignment(
          4,
          3,
          a -> {
            int[] changed = IntStream.range(0, 4).filter(j -> a[j] != optimum.a[j]).toArray();
            if (changed.length == 1
                || (changed.length == 2
                    && a[changed[0]] == optimum.a[changed[1]]
                    && a[changed[1]] == optimum.a[changed[0]])) {
              assertThat(
                      new HillClimber(new Tableau(e, f, j -> a[j]), parameters)
                          .computeLogProbability())
                  .isLessThan(best + 1e-6);
            }
          });
    }
  }
}
