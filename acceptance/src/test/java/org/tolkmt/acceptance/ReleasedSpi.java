package org.tolkmt.acceptance;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.Context;
import org.tolkmt.api.CountOfCounts;
import org.tolkmt.api.Registry;
import org.tolkmt.api.Setting;
import org.tolkmt.api.Subcommand;
import org.tolkmt.api.align.Aligner;
import org.tolkmt.api.align.Alignments;
import org.tolkmt.api.decode.Engine;
import org.tolkmt.api.decode.Feature;
import org.tolkmt.api.decode.FeatureProvider;
import org.tolkmt.api.decode.JumpFeature;
import org.tolkmt.api.decode.LinearRescorer;
import org.tolkmt.api.decode.OptionSource;
import org.tolkmt.api.decode.PhraseFeature;
import org.tolkmt.api.decode.PhrasePair;
import org.tolkmt.api.decode.Scores;
import org.tolkmt.api.decode.StatefulFeature;
import org.tolkmt.api.decode.TranslationOption;
import org.tolkmt.api.lm.Smoothing;
import org.tolkmt.api.text.Cleaner;
import org.tolkmt.api.text.Corpus;
import org.tolkmt.api.text.Phrase;
import org.tolkmt.api.tune.CandidatePool;
import org.tolkmt.api.tune.Metric;
import org.tolkmt.api.tune.Tuner;
import org.tolkmt.testkit.AlignerContract;
import org.tolkmt.testkit.CleanerContract;
import org.tolkmt.testkit.FeatureContract;
import org.tolkmt.testkit.MetricContract;
import org.tolkmt.testkit.SmoothingContract;
import org.tolkmt.testkit.TunerContract;

/**
 * A compile-time test, never executed: an implementation of every interface that the released
 * manual offers to plugins. It fails to compile if an abstract method changes or is added. {@link
 * ReleasedApi} covers what programs call.
 */
final class ReleasedSpi {
  private ReleasedSpi() {}

  abstract static class PluginComponent extends AbstractComponent {
    final Setting<Integer> limit = integer("limit", 20, 1, 999, "description");
    final Setting<Double> rate = real("rate", 0.5, 0.1, 0.9, "description");

    PluginComponent() {
      super("name", "description");
    }

    @Override
    public boolean usesSeed() {
      return true;
    }

    @Override
    public boolean isDistributed() {
      return true;
    }
  }

  static final class PluginSubcommand extends PluginComponent implements Subcommand {
    @Override
    public void run(List<String> arguments, InputStream in, OutputStream out, Context context)
        throws IOException {
      throw new UnsupportedOperationException();
    }
  }

  static final class PluginCleaner extends PluginComponent implements Cleaner {
    @Override
    public Optional<String> reasonToDrop(List<String> source, List<String> target) {
      throw new UnsupportedOperationException();
    }
  }

  static final class PluginAligner extends PluginComponent implements Aligner {
    @Override
    public Directions align(Corpus source, Corpus target, Context context) {
      throw new UnsupportedOperationException();
    }
  }

  static final class PluginAlignments implements Alignments {
    @Override
    public int[] links(int pairIndex) {
      throw new UnsupportedOperationException();
    }
  }

  static final class PluginSmoothing extends PluginComponent implements Smoothing {
    @Override
    public Estimator estimator(int order, CountOfCounts counts) {
      throw new UnsupportedOperationException();
    }
  }

  static final class PluginEstimator implements Smoothing.Estimator {
    @Override
    public double estimate(Smoothing.Followers followers) {
      throw new UnsupportedOperationException();
    }
  }

  static final class PluginTuner extends PluginComponent implements Tuner {
    @Override
    public double[] optimize(CandidatePool pool, double[] initialWeights, Context context) {
      throw new UnsupportedOperationException();
    }
  }

  static final class PluginMetric extends PluginComponent implements Metric {
    @Override
    public int size() {
      throw new UnsupportedOperationException();
    }

    @Override
    public Judge judge(List<String> references) {
      throw new UnsupportedOperationException();
    }

    @Override
    public double score(double[] statistics) {
      throw new UnsupportedOperationException();
    }

    @Override
    public double referenceLength(double[] statistics) {
      throw new UnsupportedOperationException();
    }
  }

  static final class PluginJudge implements Metric.Judge {
    @Override
    public double[] statistics(String translation) {
      throw new UnsupportedOperationException();
    }
  }

  static final class PluginFeatureProvider extends PluginComponent implements FeatureProvider {
    @Override
    public Needs needs() {
      throw new UnsupportedOperationException();
    }

    @Override
    public void train(TrainingData data, Path directory, Context context) throws IOException {
      throw new UnsupportedOperationException();
    }

    @Override
    public Feature load(Stored stored) throws IOException {
      throw new UnsupportedOperationException();
    }
  }

  /** Supplies the abstract method of {@link Feature}, which is sealed. */
  static class PluginFeature {
    public float[] initialWeights() {
      throw new UnsupportedOperationException();
    }
  }

  static final class PluginPhraseFeature extends PluginFeature implements PhraseFeature {
    @Override
    public void score(PhrasePair pair, Scores scores) {
      throw new UnsupportedOperationException();
    }
  }

  static final class PluginJumpFeature extends PluginFeature implements JumpFeature {
    @Override
    public void score(int previousEnd, int start, Scores scores) {
      throw new UnsupportedOperationException();
    }
  }

  static final class PluginStatefulFeature extends PluginFeature implements StatefulFeature {
    @Override
    public Scorer newScorer() {
      throw new UnsupportedOperationException();
    }
  }

  static final class PluginScorer implements StatefulFeature.Scorer {
    @Override
    public long extend(long state, TranslationOption option, Scores scores) {
      throw new UnsupportedOperationException();
    }

    @Override
    public void foresee(long state, int start, int end, Scores scores) {
      throw new UnsupportedOperationException();
    }
  }

  static final class PluginOptionSource implements OptionSource {
    @Override
    public int maxSourceLength() {
      throw new UnsupportedOperationException();
    }

    @Override
    public void translate(Phrase source, Consumer<PhrasePair> consumer) {
      throw new UnsupportedOperationException();
    }
  }

  static final class PluginEngine extends PluginComponent implements Engine {
    @Override
    public List<String> features() {
      throw new UnsupportedOperationException();
    }

    @Override
    public String search() {
      throw new UnsupportedOperationException();
    }
  }

  static final class PluginLinearRescorer extends PluginComponent implements LinearRescorer {
    @Override
    public int candidates() {
      throw new UnsupportedOperationException();
    }

    @Override
    public Setting<String> weights() {
      throw new UnsupportedOperationException();
    }

    @Override
    public Valuer valuer(Registry registry) {
      throw new UnsupportedOperationException();
    }
  }

  static final class PluginValuer implements LinearRescorer.Valuer {
    @Override
    public float[][] values(String source, List<String> translations, double[] scores) {
      throw new UnsupportedOperationException();
    }
  }

  abstract static class PluginAlignerContract extends AlignerContract {
    PluginAlignerContract(String... specs) {
      super(specs);
    }
  }

  abstract static class PluginCleanerContract extends CleanerContract {
    PluginCleanerContract(String... specs) {
      super(specs);
    }
  }

  abstract static class PluginFeatureContract extends FeatureContract {
    PluginFeatureContract(String... specs) {
      super(specs);
    }
  }

  abstract static class PluginMetricContract extends MetricContract {
    PluginMetricContract(String... specs) {
      super(specs);
    }
  }

  abstract static class PluginSmoothingContract extends SmoothingContract {
    PluginSmoothingContract(String... specs) {
      super(specs);
    }
  }

  abstract static class PluginTunerContract extends TunerContract {
    PluginTunerContract(String... specs) {
      super(specs);
    }
  }
}
