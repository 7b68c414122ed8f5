package org.tolkmt.align;

import com.google.auto.service.AutoService;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.tolkmt.align.em.EmIterations;
import org.tolkmt.align.em.PairCounts;
import org.tolkmt.align.hmm.ForwardBackward;
import org.tolkmt.align.joint.JointCounts;
import org.tolkmt.align.joint.JointModel;
import org.tolkmt.align.joint.Stems;
import org.tolkmt.align.model2.DiagonalPrior;
import org.tolkmt.align.model2.Model2;
import org.tolkmt.api.AbstractComponent;
import org.tolkmt.api.Context;
import org.tolkmt.api.Setting;
import org.tolkmt.api.align.Aligner;
import org.tolkmt.api.align.Alignments;
import org.tolkmt.api.align.ModelAligner;
import org.tolkmt.api.text.Corpus;
import org.tolkmt.core.corpus.EncodedCorpus;
import org.tolkmt.core.corpus.PackedAlignments;

/// The most accurate aligner: two HMMs, one per direction, trained by agreement (Liang, Taskar and
/// Klein 2006).
///
/// Both are estimated from the product of their posteriors, so they share one table of pair counts.
/// This suppresses garbage collection, where a rare word attracts links that the other direction
/// does not support.
@AutoService(Aligner.class)
public final class JointAligner extends AbstractComponent implements ModelAligner {
  /// Expected counts of the diagonal models below this threshold are pruned, which removes most of
  /// them.
  private static final float MIN_INITIAL_COUNT = 0.02f;

  private static final int INITIAL_ITERATIONS = 3;

  /// On corpora with more pairs than this, early iterations use a sample that doubles in each
  /// iteration.
  private static final int MIN_SAMPLE_SIZE = 100_000;

  /// Longer lines are rarely single sentences. They are aligned, but excluded from training.
  private static final int MAX_TRAINING_LENGTH = 200;

  private final Setting<Integer> iterations =
      integer("iterations", 5, 1, 100, "number of EM iterations");
  private final Setting<Integer> minWholeWordCount =
      integer(
          "whole",
          200,
          1,
          Integer.MAX_VALUE,
          "minimum count at which a word is not truncated to a prefix");
  private final Setting<Integer> minPrefixLength =
      integer("prefix", 4, 1, 100, "minimum prefix length of rarer words, in characters");

  public JointAligner() {
    super("joint", "two HMMs trained to agree, with word prefixes and a cognate prior");
  }

  @Override
  public boolean isDistributed() {
    return true;
  }

  @Override
  public String getDefaultSymmetrizer() {
    return "intersect";
  }

  @Override
  public Directions align(Corpus source, Corpus target, Context context) {
    return alignCorpus(train(source, target, context), source, target, context);
  }

  @Override
  public Directions align(Corpus source, Corpus target, Path file, Context context) {
    JointModel model = train(source, target, context);
    model.save(file);
    return alignCorpus(model, source, target, context);
  }

  private static Directions alignCorpus(
      JointModel model, Corpus source, Corpus target, Context context) {
    Stems.Text sourceText = model.getSource().stems().encode(source);
    Stems.Text targetText = model.getTarget().stems().encode(target);
    // One pass yields both directions. Row layout: forward link count, forward links, reverse
    // links.
    Alignments packedRows =
        PackedAlignments.compute(
            "Aligning words",
            source.size(),
            context,
            pair -> {
              Result result = model.align(sourceText.get(pair), targetText.get(pair));
              IntArrayList row = IntArrayList.of(result.forward().length);
              row.addElements(1, result.forward());
              row.addElements(row.size(), result.reverse());
              return row.toIntArray();
            });
    return new Directions(
        pair -> extractDirection(packedRows.links(pair), true),
        pair -> extractDirection(packedRows.links(pair), false));
  }

  private static int[] extractDirection(int[] row, boolean forward) {
    return forward
        ? Arrays.copyOfRange(row, 1, 1 + row[0])
        : Arrays.copyOfRange(row, 1 + row[0], row.length);
  }

  @Override
  public JointModel train(Corpus source, Corpus target, Context context) {
    ForwardBackward.checkLengths(source, target);
    Stems.Text sourceText =
        Stems.learn(source, minWholeWordCount.get(), minPrefixLength.get()).encode(source);
    Stems.Text targetText =
        Stems.learn(target, minWholeWordCount.get(), minPrefixLength.get()).encode(target);
    int[] trainingPairs = EmIterations.selectTrainingPairs(source, target, MAX_TRAINING_LENGTH);
    JointModel model =
        initializeModel(sourceText, targetText, samplePairs(trainingPairs, 0), context);
    for (int iteration = 1; iteration <= iterations.get(); iteration++) {
      model =
          runIteration(
              "Joint model, iteration " + iteration,
              model,
              sourceText,
              targetText,
              samplePairs(trainingPairs, iteration),
              context);
    }
    return model;
  }

  /// Returns an evenly spaced sample of `pairs`, or all of them in the last iteration.
  private int[] samplePairs(int[] pairs, int iteration) {
    int stride =
        Math.max(
            1,
            Math.min(
                pairs.length / MIN_SAMPLE_SIZE, 1 << Math.min(30, iterations.get() - iteration)));
    return IntStream.range(0, (pairs.length + stride - 1) / stride)
        .map(i -> pairs[i * stride])
        .toArray();
  }

  /// Initializes the pair counts from the two diagonal models, which are fast to train and
  /// insensitive to initialization.
  private static JointModel initializeModel(
      Stems.Text source, Stems.Text target, int[] pairs, Context context) {
    Corpus sourceSample = EncodedCorpus.select(source, pairs, context);
    Corpus targetSample = EncodedCorpus.select(target, pairs, context);
    JointCounts counts = new JointCounts(source.getStems(), target.getStems());
    Long2IntOpenHashMap forward = new Long2IntOpenHashMap();
    trainDiagonalModel(
        sourceSample,
        targetSample,
        context,
        (e, f, count) -> forward.put(PairCounts.toKey(e, f), Float.floatToRawIntBits(count)));
    trainDiagonalModel(
        targetSample,
        sourceSample,
        context,
        (f, e, count) -> {
          float forwardCount = Float.intBitsToFloat(forward.get(PairCounts.toKey(e, f)));
          if (forwardCount > 0) {
            counts.addPair(e, f, (float) Math.sqrt(count * forwardCount));
          }
        });
    counts.addOccurrences(sourceSample, targetSample);
    return counts.maximize(source.getStems(), target.getStems());
  }

  private static void trainDiagonalModel(
      Corpus from, Corpus to, Context context, Model2.CountConsumer sink) {
    try (Model2 model = new Model2(from, to, DiagonalAligner.ALPHA, context)) {
      model.train(
          "Diagonal model",
          new DiagonalPrior(DiagonalAligner.TENSION, DiagonalAligner.NULL_PROBABILITY, from, to),
          INITIAL_ITERATIONS);
      model.forEachCount(
          MIN_INITIAL_COUNT,
          (e, f, count) -> {
            if (e < from.vocabulary().size()) {
              sink.accept(e, f, count);
            }
          });
    }
  }

  private static JointModel runIteration(
      String taskName,
      JointModel model,
      Stems.Text source,
      Stems.Text target,
      int[] pairs,
      Context context) {
    JointCounts counts =
        EmIterations.accumulate(
            taskName,
            pairs.length,
            context,
            () -> new JointCounts(source.getStems(), target.getStems()),
            (sum, k) ->
                model.withPosteriors(
                    posteriors -> sum.add(posteriors, source.get(pairs[k]), target.get(pairs[k]))),
            JointCounts::merge);
    counts.logPerplexity(taskName);
    return counts.maximize(source.getStems(), target.getStems());
  }

  @Override
  public Model load(Path file, Arena arena) {
    return JointModel.read(file, arena);
  }
}
