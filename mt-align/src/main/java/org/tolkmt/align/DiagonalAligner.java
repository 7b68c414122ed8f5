package org.tolkmt.align;

import com.google.auto.service.AutoService;
import org.tolkmt.align.em.DirectionalAlignment;
import org.tolkmt.align.model2.AlignmentPrior;
import org.tolkmt.align.model2.DiagonalPrior;
import org.tolkmt.align.model2.Model2;
import org.tolkmt.api.Context;
import org.tolkmt.api.Setting;
import org.tolkmt.api.align.Aligner;
import org.tolkmt.api.text.Corpus;

/// IBM Model 2 with a prior that favours the diagonal (Dyer, Chahuneau and Smith 2013).
///
/// The tension is fixed: re-estimating it by EM reinforces its own posteriors and raises the
/// alignment error rate.
@AutoService(Aligner.class)
public final class DiagonalAligner extends DirectionalAligner {
  static final double NULL_PROBABILITY = 0.08;
  static final double TENSION = 4;
  static final double ALPHA = 0.01;

  private final Setting<Integer> iterations =
      integer("iterations", 4, 1, 100, "number of EM iterations");
  private final Setting<Double> nullProbability =
      real("null", NULL_PROBABILITY, 0.000001, 0.9, "probability that a word aligns to NULL");
  private final Setting<Double> tension =
      real("tension", TENSION, 0, 14, "strength of the diagonal prior");
  private final Setting<Double> alpha =
      real("alpha", ALPHA, 0.005, 10, "Dirichlet prior on translations; lower is sparser");

  public DiagonalAligner() {
    super("diagonal", "fast_align's reparameterised IBM Model 2, trained by EM");
  }

  @Override
  public boolean isDistributed() {
    return true;
  }

  @Override
  DirectionalAlignment train(Corpus source, Corpus target, Context context) {
    AlignmentPrior prior = new DiagonalPrior(tension.get(), nullProbability.get(), source, target);
    try (Model2 model = new Model2(source, target, alpha.get(), context)) {
      model.train("Diagonal model", prior, iterations.get());
      return model.computeViterbiAlignment(prior, context);
    }
  }
}
