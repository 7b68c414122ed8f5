package org.tolkmt.decoder;

import java.util.Arrays;
import org.tolkmt.decoder.collection.BucketQueue;

/// Fills stacks for [CubePruning].
///
/// Cells are enqueued by their estimate and scored only when popped, so cells that stay in the
/// queue cost no language model query. A cursor traverses one row of a grid, and popping a row's
/// first cell enqueues the next row, so each cell is visited at most once.
final class CubeExpander implements StackSearch.Expander {
  /// The cost of a pop in the budget of `popLimit * NEW_POP_COST`. Adjacent cells often recombine;
  /// at full cost, those pops would leave too few distinct hypotheses in the stack.
  private static final int NEW_POP_COST = 3;

  private static final int RECOMBINED_POP_COST = 2;

  private final int popLimit;
  private final int stackSize;

  /** How far a surviving hypothesis may score below {@link #bestScore}. */
  private final float beamWidth;

  private final BucketQueue queue;
  private float bestScore;

  /** Each cursor's edge, its row's rank, and its next option. */
  private int[] cursorEdges = new int[1024];

  private int[] cursorRanks = new int[1024];
  private int[] cursorOptions = new int[1024];
  private float[] cursorRowEstimates = new float[1024];
  private int cursorCount;

  CubeExpander(int popLimit, int stackSize, float beamWidth, BucketQueue queue) {
    this.popLimit = popLimit;
    this.stackSize = stackSize;
    this.beamWidth = beamWidth;
    this.queue = queue;
  }

  @Override
  public void fillStack(SearchSpace space, Edges edges) {
    enqueueCorners(space, edges);
    bestScore = Float.NEGATIVE_INFINITY;
    int budget = popLimit * NEW_POP_COST;
    for (int cursor = queue.poll();
        cursor != BucketQueue.EMPTY && budget > 0;
        cursor = queue.poll()) {
      int previousCount = space.getHypothesisCount();
      int popCount =
          advanceCursor(space, edges, cursor, (budget + NEW_POP_COST - 1) / NEW_POP_COST);
      int addedCount = space.getHypothesisCount() - previousCount;
      budget -= addedCount * NEW_POP_COST + (popCount - addedCount) * RECOMBINED_POP_COST;
    }
    space.closeStack(stackSize, bestScore - beamWidth);
  }

  private void enqueueCorners(SearchSpace space, Edges edges) {
    cursorCount = 0;
    float best = Float.NEGATIVE_INFINITY;
    for (int edge = 0; edge < edges.size(); edge++) {
      float corner =
          getPriority(
              space,
              addCursor(space, edges, edge, space.getGroups().getFirstRank(edges.getGroup(edge))));
      best = corner > best ? corner : best;
    }
    queue.clear(best);
    for (int cursor = 0; cursor < cursorCount; cursor++) {
      queue.add(cursor, getPriority(space, cursor));
    }
  }

  private float getPriority(SearchSpace space, int cursor) {
    return cursorRowEstimates[cursor] + space.estimateOption(cursorOptions[cursor]);
  }

  /// Pops up to `maxPops` cells of the cursor's row while they are the best in the queue. Returns
  /// the pop count.
  private int advanceCursor(SearchSpace space, Edges edges, int cursor, int maxPops) {
    int edge = cursorEdges[cursor];
    int rank = cursorRanks[cursor];
    int firstOption = cursorOptions[cursor];
    if (firstOption == edges.getFirstOption(edge)
        && rank + 1 < space.getGroups().getRankLimit(edges.getGroup(edge))) {
      int nextRowCursor = addCursor(space, edges, edge, rank + 1);
      queue.add(nextRowCursor, getPriority(space, nextRowCursor));
    }
    int option = firstOption;
    while (true) {
      float score = space.extend(edges, edge, rank, option++, Float.NEGATIVE_INFINITY);
      bestScore = score > bestScore ? score : bestScore;
      if (option == edges.getOptionLimit(edge) || option - firstOption == maxPops) {
        return option - firstOption;
      }
      float estimate = cursorRowEstimates[cursor] + space.estimateOption(option);
      if (!queue.wouldPollNext(estimate)) {
        cursorOptions[cursor] = option;
        queue.add(cursor, estimate);
        return option - firstOption;
      }
    }
  }

  private int addCursor(SearchSpace space, Edges edges, int edge, int rank) {
    if (cursorCount == cursorEdges.length) {
      cursorEdges = Arrays.copyOf(cursorEdges, 2 * cursorCount);
      cursorRanks = Arrays.copyOf(cursorRanks, 2 * cursorCount);
      cursorOptions = Arrays.copyOf(cursorOptions, 2 * cursorCount);
      cursorRowEstimates = Arrays.copyOf(cursorRowEstimates, 2 * cursorCount);
    }
    cursorEdges[cursorCount] = edge;
    cursorRanks[cursorCount] = rank;
    cursorOptions[cursorCount] = edges.getFirstOption(edge);
    cursorRowEstimates[cursorCount] = space.estimateRow(edges, edge, rank);
    return cursorCount++;
  }
}
