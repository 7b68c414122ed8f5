package org.tolkmt.decoder;

import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.tolkmt.api.decode.TranslationOption;
import org.tolkmt.decoder.collection.PackedScore;
import org.tolkmt.decoder.collection.RowInterner;
import org.tolkmt.decoder.options.FeatureEvaluator;
import org.tolkmt.decoder.options.SentenceOptions;

/// The hypotheses of one sentence. Reusable, and not thread-safe.
///
/// A hypothesis is a row of `long`s: the state of each stateful feature, then its group id. Equal
/// rows give equal scores to every continuation, so interning the rows implements recombination.
final class SearchSpace {
  private final FeatureEvaluator evaluator;
  private final SpanEnumerator spanEnumerator;
  private final RowInterner hypotheses = new RowInterner();
  private final CoverageGroups groups = new CoverageGroups();
  private final Lattice lattice = new Lattice();
  private final long[] row;
  private final int groupColumn;
  private final IntUnaryOperator groupOf;
  private long[] survivors = new long[1024];

  private SentenceOptions options = SentenceOptions.EMPTY;
  private Coverage coverage = new Coverage(0, 0, 0);
  private int sourceLength;
  private int stackIndex;
  private int firstHypothesisOfStack;
  private int firstGroupOfStack;

  SearchSpace(FeatureEvaluator evaluator, int distortionLimit) {
    this.evaluator = evaluator;
    spanEnumerator = new SpanEnumerator(evaluator, distortionLimit);
    groupColumn = evaluator.getStateCount();
    row = new long[groupColumn + 1];
    groupOf = hypothesis -> (int) hypotheses.get(hypothesis, groupColumn);
  }

  /// Resets the search to one closed stack that holds the empty hypothesis.
  void startSentence(SentenceOptions options, boolean keepAlternatives) {
    this.options = options;
    sourceLength = options.getSentence().length();
    coverage = spanEnumerator.startSentence(options);
    hypotheses.clear(row.length);
    groups.clear(coverage);
    lattice.clear(keepAlternatives);
    stackIndex = 0;
    firstHypothesisOfStack = 0;
    firstGroupOfStack = 0;
    evaluator.startSentence(options, row);
    row[groupColumn] = groups.intern(coverage, 0);
    lattice.addArc(
        hypotheses.intern(row),
        Lattice.NONE,
        Lattice.NONE,
        sourceLength == 0 ? evaluator.finish(row) : 0);
    closeStack(1, Float.NEGATIVE_INFINITY);
  }

  /// Opens the stack that covers one more source word, and returns its incoming edges.
  Edges openNextStack() {
    return spanEnumerator.getIncomingEdges(++stackIndex);
  }

  int getHypothesisCount() {
    return hypotheses.size();
  }

  CoverageGroups getGroups() {
    return groups;
  }

  Lattice getLattice() {
    return lattice;
  }

  /// Returns the option-independent part of the estimate of [#extend] for the hypothesis at `rank`.
  /// Add [#estimateOption] for the estimate of a cell.
  float estimateRow(Edges edges, int edge, int rank) {
    int parent = groups.getHypothesis(rank);
    TranslationOption firstOption = options.get(edges.getFirstOption(edge));
    hypotheses.copyRow(parent, row);
    return lattice.getScore(parent)
        + edges.getJumpScore(edge)
        + evaluator.estimateSpan(row, firstOption.start(), firstOption.end())
        + edges.getFutureCost(edge);
  }

  /// Returns the hypothesis-independent part of the estimate of [#extend].
  float estimateOption(int option) {
    return options.getEstimate(option);
  }

  /// Extends the hypothesis at `rank` by `option`, and adds the result to the open stack unless its
  /// total is below `minScore`.
  ///
  /// @return the total by which a stack is pruned: the score plus the future cost
  float extend(Edges edges, int edge, int rank, int option, float minScore) {
    int parent = groups.getHypothesis(rank);
    TranslationOption chosen = options.get(option);
    hypotheses.copyRow(parent, row);
    float score =
        lattice.getScore(parent)
            + edges.getJumpScore(edge)
            + options.getScore(option)
            + evaluator.extend(row, chosen);
    if (stackIndex == sourceLength) {
      // Complete hypotheses have no continuation, so all recombine into the goal.
      score += evaluator.finish(row);
      Arrays.fill(row, 0);
      lattice.addArc(hypotheses.intern(row), parent, option, score);
      return score;
    }
    float total = score + edges.getFutureCost(edge);
    if (total >= minScore) {
      if (edges.getTargetGroup(edge) == Lattice.NONE) {
        groups.loadCoverage(edges.getGroup(edge), coverage);
        coverage.cover(
            chosen.start(),
            chosen.end(),
            options.getRemainingAfter(coverage.getRemainingPrefixLength(), option));
        edges.setTargetGroup(edge, groups.intern(coverage, edges.getFutureCost(edge)));
      }
      row[groupColumn] = edges.getTargetGroup(edge);
      lattice.addArc(hypotheses.intern(row), parent, option, score);
    }
    return total;
  }

  /// Prunes the open stack to `maxSize` hypotheses with a total of at least `minScore`, and
  /// enumerates their outgoing edges.
  void closeStack(int maxSize, float minScore) {
    spanEnumerator.getIncomingEdges(stackIndex).clear();
    if (stackIndex == sourceLength) {
      return;
    }
    int count = selectSurvivors(maxSize, minScore);
    groups.rankSurvivors(survivors, count, groupOf);
    for (int group = firstGroupOfStack; group < groups.size(); group++) {
      if (groups.getFirstRank(group) < groups.getRankLimit(group)) {
        groups.loadCoverage(group, coverage);
        spanEnumerator.addEdges(group, coverage, stackIndex);
      }
    }
    firstGroupOfStack = groups.size();
    firstHypothesisOfStack = hypotheses.size();
    hypotheses.resetIndex();
  }

  private int selectSurvivors(int maxSize, float minScore) {
    survivors = LongArrays.grow(survivors, hypotheses.size() - firstHypothesisOfStack);
    int count = 0;

    for (int hypothesis = firstHypothesisOfStack; hypothesis < hypotheses.size(); hypothesis++) {
      float total =
          lattice.getScore(hypothesis) + groups.getFutureCost(groupOf.applyAsInt(hypothesis));
      survivors[count] = PackedScore.of(total, hypothesis);
      // Always keep one: rounding could put even the best total below minScore.
      count += total >= minScore || count == 0 ? 1 : 0;
    }
    if (count > maxSize) {
      PackedScore.sort(survivors, 0, count);
    }
    return Math.min(count, maxSize);
  }
}
