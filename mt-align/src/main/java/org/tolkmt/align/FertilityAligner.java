package org.tolkmt.align;

import com.google.auto.service.AutoService;
import java.util.List;
import java.util.stream.Stream;
import org.tolkmt.align.em.DirectionalAlignment;
import org.tolkmt.align.fertility.DistortionModel;
import org.tolkmt.align.fertility.FertilityModel;
import org.tolkmt.align.fertility.Model3Distortion;
import org.tolkmt.align.fertility.Model4Distortion;
import org.tolkmt.align.fertility.Model5Distortion;
import org.tolkmt.align.hmm.HiddenMarkovModel;
import org.tolkmt.api.Context;
import org.tolkmt.api.Setting;
import org.tolkmt.api.Spec;
import org.tolkmt.api.align.Aligner;
import org.tolkmt.api.text.Corpus;
import org.tolkmt.api.text.WordClasses;

/// IBM Models 3, 4 and 5, initialized from the HMM as in GIZA++.
public abstract class FertilityAligner extends IbmAligner {
  private final Setting<Integer> fertilityIterations =
      integer("climbs", 3, 1, 100, "number of EM iterations for each of Models 3 to 5");
  private final Setting<Double> p1 =
      real(
          "p1", 0.05, 0.000001, 0.5, "probability of inserting a NULL-generated word after a word");

  FertilityAligner(String name, String description) {
    super(name, description);
  }

  /// Returns the distortion models in training order.
  abstract List<DistortionModel> createDistortionModels(
      Corpus source, Corpus target, Context context);

  @Override
  final DirectionalAlignment train(Corpus source, Corpus target, Context context) {
    HiddenMarkovModel hmm = trainHmm(source, target, context);
    FertilityModel model =
        new FertilityModel(
            source, target, hmm.getLexicon(), hmm.decodePosteriors(), p1.get(), context);
    createDistortionModels(source, target, context)
        .forEach(distortion -> model.train(distortion, fertilityIterations.get()));
    return model.getAlignment();
  }

  /// IBM Model 3.
  @AutoService(Aligner.class)
  public static final class Ibm3 extends FertilityAligner {
    public Ibm3() {
      super("ibm3", "IBM Model 3: adds fertility");
    }

    @Override
    List<DistortionModel> createDistortionModels(Corpus source, Corpus target, Context context) {
      return List.of(new Model3Distortion());
    }
  }

  /// IBM Model 4.
  @AutoService(Aligner.class)
  public static class Ibm4 extends FertilityAligner {
    private final Setting<Spec> classes =
        component("classes", WordClasses.class, "exchange", "the word classes");

    public Ibm4() {
      this("ibm4", "IBM Model 4: adds relative distortion, by word class");
    }

    Ibm4(String name, String description) {
      super(name, description);
    }

    @Override
    final List<DistortionModel> createDistortionModels(
        Corpus source, Corpus target, Context context) {
      WordClasses clustering = context.registry().get(WordClasses.class, classes.get());
      return createDistortionModels(
          clustering.cluster(source, context), clustering.cluster(target, context));
    }

    List<DistortionModel> createDistortionModels(int[] sourceClasses, int[] targetClasses) {
      return List.of(new Model3Distortion(), new Model4Distortion(sourceClasses, targetClasses));
    }
  }

  /// IBM Model 5.
  @AutoService(Aligner.class)
  public static final class Ibm5 extends Ibm4 {
    public Ibm5() {
      super("ibm5", "IBM Model 5: non-deficient distortion over vacant positions");
    }

    @Override
    List<DistortionModel> createDistortionModels(int[] sourceClasses, int[] targetClasses) {
      return Stream.concat(
              super.createDistortionModels(sourceClasses, targetClasses).stream(),
              Stream.of(new Model5Distortion(targetClasses)))
          .toList();
    }
  }
}
