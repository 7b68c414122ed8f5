package org.tolkmt.decoder;

import java.util.Arrays;

/// The search graph. An arc extends a parent hypothesis by a translation option. Each hypothesis
/// has a linked list of incoming arcs: first the best, then the recombined ones.
final class Lattice {
  static final int NONE = -1;

  /** The empty hypothesis. */
  static final int ROOT = 0;

  private boolean keepAlternatives;
  private int hypothesisCount;
  private int[] bestArcs = new int[1024];
  private float[] bestScores = new float[1024];

  private int arcCount;
  private int[] parents = new int[1024];
  private int[] options = new int[1024];
  private int[] nextArcs = new int[1024];
  private float[] arcScores = new float[1024];

  void clear(boolean keepAlternatives) {
    this.keepAlternatives = keepAlternatives;
    hypothesisCount = 0;
    arcCount = 0;
  }

  /// Adds an arc into `hypothesis`, which is an existing id or the next unused one. `score` is the
  /// total score of the path.
  void addArc(int hypothesis, int parent, int option, float score) {
    if (hypothesis == hypothesisCount) {
      if (hypothesisCount++ == bestArcs.length) {
        bestArcs = Arrays.copyOf(bestArcs, 2 * hypothesis);
        bestScores = Arrays.copyOf(bestScores, 2 * hypothesis);
      }
      bestArcs[hypothesis] = allocateArc(parent, option, score, NONE);
      bestScores[hypothesis] = score;
    } else if (score > bestScores[hypothesis]) {
      bestArcs[hypothesis] =
          allocateArc(parent, option, score, keepAlternatives ? bestArcs[hypothesis] : NONE);
      bestScores[hypothesis] = score;
    } else if (keepAlternatives) {
      int arc = allocateArc(parent, option, score, nextArcs[bestArcs[hypothesis]]);
      nextArcs[bestArcs[hypothesis]] = arc;
    }
  }

  private int allocateArc(int parent, int option, float score, int next) {
    if (arcCount == parents.length) {
      parents = Arrays.copyOf(parents, 2 * arcCount);
      options = Arrays.copyOf(options, 2 * arcCount);
      nextArcs = Arrays.copyOf(nextArcs, 2 * arcCount);
      arcScores = Arrays.copyOf(arcScores, 2 * arcCount);
    }
    parents[arcCount] = parent;
    options[arcCount] = option;
    nextArcs[arcCount] = next;
    arcScores[arcCount] = score;
    return arcCount++;
  }

  /// Returns the last hypothesis, into which all complete translations are recombined.
  int getGoal() {
    return hypothesisCount - 1;
  }

  float getScore(int hypothesis) {
    return bestScores[hypothesis];
  }

  int getBestArc(int hypothesis) {
    return bestArcs[hypothesis];
  }

  int getNextArc(int arc) {
    return nextArcs[arc];
  }

  int getParent(int arc) {
    return parents[arc];
  }

  int getOption(int arc) {
    return options[arc];
  }

  /// Returns the score of the best path that ends with `arc`.
  float getArcScore(int arc) {
    return arcScores[arc];
  }
}
