package org.tolkmt.align;

import com.google.auto.service.AutoService;
import org.tolkmt.align.em.DirectionalAlignment;
import org.tolkmt.align.hmm.ForwardBackward;
import org.tolkmt.align.hmm.HiddenMarkovModel;
import org.tolkmt.align.model2.AlignmentPrior;
import org.tolkmt.align.model2.LearnedPrior;
import org.tolkmt.align.model2.Model2;
import org.tolkmt.api.Context;
import org.tolkmt.api.Setting;
import org.tolkmt.api.align.Aligner;
import org.tolkmt.api.text.Corpus;

/// The models of Brown et al. (1993), and the HMM. Each is initialized from the preceding model's
/// parameters.
public abstract class IbmAligner extends DirectionalAligner {
  final Setting<Integer> iterations =
      integer("iterations", 5, 1, 100, "number of EM iterations for Models 1 and 2 and the HMM");

  IbmAligner(String name, String description) {
    super(name, description);
  }

  final Model2 trainModel1(Corpus source, Corpus target, Context context) {
    Model2 model = new Model2(source, target, 0, context);
    model.train("Model 1", AlignmentPrior.UNIFORM, iterations.get());
    return model;
  }

  final HiddenMarkovModel trainHmm(Corpus source, Corpus target, Context context) {
    ForwardBackward.checkLengths(source, target);
    HiddenMarkovModel model;
    try (Model2 model1 = trainModel1(source, target, context)) {
      model = new HiddenMarkovModel(source, target, model1, context);
    }
    model.train(iterations.get());
    return model;
  }

  /// IBM Model 1.
  @AutoService(Aligner.class)
  public static final class Ibm1 extends IbmAligner {
    public Ibm1() {
      super("ibm1", "IBM Model 1: lexical translation probabilities only");
    }

    @Override
    DirectionalAlignment train(Corpus source, Corpus target, Context context) {
      try (Model2 model = trainModel1(source, target, context)) {
        return model.computeViterbiAlignment(AlignmentPrior.UNIFORM, context);
      }
    }
  }

  /// IBM Model 2.
  @AutoService(Aligner.class)
  public static final class Ibm2 extends IbmAligner {
    public Ibm2() {
      super("ibm2", "IBM Model 2: adds a table of absolute positions");
    }

    @Override
    DirectionalAlignment train(Corpus source, Corpus target, Context context) {
      try (Model2 model = trainModel1(source, target, context)) {
        AlignmentPrior prior = new LearnedPrior();
        model.train("Model 2", prior, iterations.get());
        return model.computeViterbiAlignment(prior, context);
      }
    }
  }

  /// The HMM alignment model.
  @AutoService(Aligner.class)
  public static final class Hmm extends IbmAligner {
    public Hmm() {
      super("hmm", "a hidden Markov model: each link depends on the previous link");
    }

    @Override
    DirectionalAlignment train(Corpus source, Corpus target, Context context) {
      return trainHmm(source, target, context).decodePosteriors();
    }
  }
}
