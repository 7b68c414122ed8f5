package org.tolkmt.pipeline.tune;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.tolkmt.api.tune.CandidatePool;
import org.tolkmt.core.tune.NBestPool;
import org.tolkmt.core.tune.WeightSpace;
import org.tolkmt.pipeline.Translation;
import org.tolkmt.pipeline.translate.LineTranslator;

/// Corrects the word penalty weight, so that the output length matches what the n-best lists
/// predict. Their candidates differ little in length, so a tuner changes that weight greatly to
/// gain a few words, and decoding then overshoots. The weight is found by bracketing and bisection,
/// decoding a sample of the development set.
final class WordPenaltyCalibrator {
  private static final int SAMPLE_SIZE = 100;
  private static final int MAX_TRIALS = 5;

  /// The accepted error in the log length.
  private static final double TOLERANCE = 0.01;

  /// The first change of the weight, given dense weights with an L1 norm of 1.
  private static final double INITIAL_STEP = 0.015;

  private final LineTranslator translator;
  private final int threadCount;
  private final WeightSpace space;
  private final CandidatePool pool;
  private final int[] sample;
  private final List<String> sentences;

  /// The coordinate of the first tunable word penalty, if the model has one.
  private final OptionalInt penaltyCoordinate;

  WordPenaltyCalibrator(
      LineTranslator translator, List<String> source, NBestPool pool, int threadCount) {
    this.translator = translator;
    this.threadCount = threadCount;
    space = pool.getWeightSpace();
    this.pool = pool;
    int size = Math.min(SAMPLE_SIZE, source.size());
    sample = IntStream.range(0, size).map(k -> (int) ((long) k * source.size() / size)).toArray();
    sentences = Arrays.stream(sample).mapToObj(source::get).toList();
    penaltyCoordinate =
        translator.model().features().getTerms().stream()
            .flatMapToInt(
                term -> term.feature().getWordPenaltyIndex().stream().map(i -> term.offset() + i))
            .map(space::findDenseCoordinate)
            .filter(coordinate -> coordinate >= 0)
            .findFirst();
  }

  /// Returns `to` with a corrected word penalty weight. The log length may change from that of
  /// `from` by one to two times the predicted change.
  double[] calibrate(double[] from, double[] to) {
    if (penaltyCoordinate.isEmpty()) {
      return to;
    }
    int penaltyIndex = penaltyCoordinate.getAsInt();
    double predicted = predictLogLength(to, penaltyIndex);
    double extrapolated = 2 * predicted - predictLogLength(from, penaltyIndex);
    double[] point = to.clone();
    double[] best = to;
    double minError = Double.POSITIVE_INFINITY;
    // The weights known to give too long and too short translations.
    double tooLong = Double.NaN;
    double tooShort = Double.NaN;
    for (int trial = 0; trial < MAX_TRIALS && minError > TOLERANCE; trial++) {
      double length = measureLogLength(point);
      double error =
          length
              - Math.max(
                  Math.min(predicted, extrapolated),
                  Math.min(Math.max(predicted, extrapolated), length));
      if (Math.abs(error) < minError) {
        minError = Math.abs(error);
        best = point.clone();
      }
      tooLong = error > 0 ? point[penaltyIndex] : tooLong;
      tooShort = error < 0 ? point[penaltyIndex] : tooShort;
      point[penaltyIndex] =
          Double.isNaN(tooLong + tooShort)
              ? point[penaltyIndex] + Math.signum(error) * Math.scalb(INITIAL_STEP, trial)
              : (tooLong + tooShort) / 2;
    }
    return best;
  }

  /// Returns log(1 + token count) of the sample's 1-best pool candidates under `point`.
  private double predictLogLength(double[] point, int penaltyIndex) {
    double[] sum = new double[point.length];
    for (int sentence : sample) {
      pool.get(sentence).addFeatures(pool.get(sentence).best(point), 1, sum);
    }
    return StrictMath.log1p(-sum[penaltyIndex]);
  }

  private double measureLogLength(double[] point) {
    IntArrayList lengths = new IntArrayList();
    translator
        .withWeights(space.toWeights(point))
        .translateStream(
            sentences.listIterator(),
            1,
            threadCount,
            (_, translations) -> countTokens(translations.getFirst()),
            length -> lengths.add(length.intValue()));
    return StrictMath.log1p(lengths.intStream().sum());
  }

  private static int countTokens(Translation translation) {
    return translation.sentences().stream().mapToInt(sentence -> sentence.tokens().size()).sum();
  }
}
