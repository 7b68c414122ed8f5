package org.tolkmt.align.joint;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.Serializable;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.tolkmt.align.em.PairCounts;
import org.tolkmt.align.joint.Stems.Sentence;
import org.tolkmt.api.align.Link;
import org.tolkmt.api.align.ModelAligner;
import org.tolkmt.core.ObjectPool;
import org.tolkmt.core.store.FileFormat;
import org.tolkmt.core.store.SectionFile;
import org.tolkmt.core.store.SectionWriter;

/// A trained `JointAligner`. Its file has the two [JointSide]s, then the [PairCounts].
@SuppressWarnings("serial")
public final class JointModel implements ModelAligner.Model, Serializable {
  private static final int SOURCE = 0;
  private static final int TARGET = SOURCE + JointSide.SECTION_COUNT;
  private static final int PAIR_COUNTS = TARGET + JointSide.SECTION_COUNT;

  private static final FileFormat FORMAT = new FileFormat("joint aligner", 1);

  /// A link is added to both directions if the product of its posteriors is at least this.
  private static final float MIN_POSTERIOR_PRODUCT = 0.1f;

  /// A link is added to one direction if its posterior in that direction exceeds this.
  private static final float DIRECTIONAL_THRESHOLD = 0.5f;

  /// The score of a pair with an empty side or identical sides, lower than any other score.
  private static final double MIN_SCORE = -100;

  private final JointSide source;
  private final JointSide target;
  private final PairCounts pairs;
  private final transient ObjectPool<JointPosteriors> posteriorsPool =
      new ObjectPool<>(() -> new JointPosteriors(this));

  JointModel(JointSide source, JointSide target, PairCounts pairs) {
    this.source = source;
    this.target = target;
    this.pairs = pairs;
  }

  public JointSide getSource() {
    return source;
  }

  public JointSide getTarget() {
    return target;
  }

  PairCounts getPairCounts() {
    return pairs;
  }

  @Override
  public ModelAligner.Result align(List<String> sourceWords, List<String> targetWords) {
    ModelAligner.Result result =
        align(source.stems().encode(sourceWords), target.stems().encode(targetWords));
    // An untranslated copy would otherwise have the highest score.
    return sourceWords.equals(targetWords)
        ? new ModelAligner.Result(result.forward(), result.reverse(), MIN_SCORE)
        : result;
  }

  public ModelAligner.Result align(Sentence sourceWords, Sentence targetWords) {
    if (sourceWords.length() == 0 || targetWords.length() == 0) {
      return new ModelAligner.Result(new int[0], new int[0], MIN_SCORE);
    }
    return withPosteriors(posteriors -> decode(posteriors, sourceWords, targetWords));
  }

  /// Applies `action` to pooled buffers, which it must not retain.
  public <T> T withPosteriors(Function<JointPosteriors, T> action) {
    return posteriorsPool.withInstance(action);
  }

  private static ModelAligner.Result decode(
      JointPosteriors posteriors, Sentence sourceWords, Sentence targetWords) {
    posteriors.compute(sourceWords, targetWords, null, null);
    IntArrayList forward = new IntArrayList();
    IntArrayList reverse = new IntArrayList();
    for (int i = 0; i < sourceWords.length(); i++) {
      for (int j = 0; j < targetWords.length(); j++) {
        boolean agreed =
            posteriors.getForwardPosterior(i, j) * posteriors.getReversePosterior(i, j)
                >= MIN_POSTERIOR_PRODUCT;
        if (agreed || posteriors.getForwardPosterior(i, j) > DIRECTIONAL_THRESHOLD) {
          forward.add(Link.of(i, j));
        }
        if (agreed || posteriors.getReversePosterior(i, j) > DIRECTIONAL_THRESHOLD) {
          reverse.add(Link.of(i, j));
        }
      }
    }
    return new ModelAligner.Result(
        forward.toIntArray(),
        reverse.toIntArray(),
        posteriors.computeMeanLogRatio(sourceWords.length(), targetWords.length()));
  }

  @Override
  public void save(Path file) {
    try (SectionWriter out = FORMAT.create(file)) {
      source.write(out);
      target.write(out);
      pairs.write(out);
      out.finish();
    }
  }

  public static JointModel read(Path file, Arena arena) {
    SectionFile sections = FORMAT.open(file, arena);
    return new JointModel(
        JointSide.read(sections, SOURCE),
        JointSide.read(sections, TARGET),
        PairCounts.read(sections, PAIR_COUNTS));
  }

  /// Recreates the transient pool after deserialization.
  private Object readResolve() {
    return new JointModel(source, target, pairs);
  }
}
