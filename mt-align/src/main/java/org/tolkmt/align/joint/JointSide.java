package org.tolkmt.align.joint;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.tolkmt.align.hmm.JumpDistribution;
import org.tolkmt.core.store.SectionFile;
import org.tolkmt.core.store.SectionWriter;

/// The parameters of one language.
///
/// @param stems the mapping from words to units
/// @param scales by unit, the reciprocal of the normalizer of its translation probabilities
/// @param priors by unit, its pseudo-count as the translation of any unit
/// @param nullProbabilities by unit, t(unit | NULL)
/// @param jumps the jump distribution of the HMM that emits this language
@SuppressWarnings("ArrayRecordComponent")
public record JointSide(
    Stems stems, float[] scales, float[] priors, float[] nullProbabilities, JumpDistribution jumps)
    implements Serializable {
  private static final int STEMS = 0;
  private static final int SCALES = STEMS + Stems.SECTION_COUNT;
  private static final int PRIORS = SCALES + 1;
  private static final int NULL_PROBABILITIES = PRIORS + 1;
  private static final int JUMPS = NULL_PROBABILITIES + 1;
  static final int SECTION_COUNT = JUMPS + 1;

  /// The weight of the Dirichlet prior on translations.
  private static final double PRIOR = 1;

  private static final double NULL_PRIOR = 0.5;

  /// The M step, from each unit's expected aligned and NULL-aligned counts.
  static JointSide estimate(
      Stems stems, double[] alignedCounts, double[] nullCounts, JumpDistribution jumps) {
    float[] scales = new float[stems.size()];
    double[] frequency = new double[stems.size()];
    for (int unit = 0; unit < scales.length; unit++) {
      // Including NULL counts keeps a usually unaligned word from attracting links.
      frequency[unit] = alignedCounts[unit] + nullCounts[unit] + PRIOR;
      scales[unit] = (float) (1 / frequency[unit]);
    }
    double[] smoothed = Arrays.stream(nullCounts).map(count -> count + NULL_PRIOR).toArray();
    return new JointSide(stems, scales, normalize(frequency, PRIOR), normalize(smoothed, 1), jumps);
  }

  private static float[] normalize(double[] values, double total) {
    double scale = total / Arrays.stream(values).sum();
    float[] scaled = new float[values.length];
    for (int i = 0; i < scaled.length; i++) {
      scaled[i] = (float) (values[i] * scale);
    }
    return scaled;
  }

  void write(SectionWriter out) {
    stems.write(out);
    for (float[] values : List.of(scales, priors, nullProbabilities, jumps.weights())) {
      out.putFloats(values).endSection();
    }
  }

  static JointSide read(SectionFile file, int firstIndex) {
    return new JointSide(
        Stems.read(file, firstIndex + STEMS),
        file.getSection(firstIndex + SCALES).toFloats(),
        file.getSection(firstIndex + PRIORS).toFloats(),
        file.getSection(firstIndex + NULL_PROBABILITIES).toFloats(),
        new JumpDistribution(file.getSection(firstIndex + JUMPS).toFloats()));
  }
}
