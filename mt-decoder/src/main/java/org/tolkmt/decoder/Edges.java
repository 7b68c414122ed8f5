package org.tolkmt.decoder;

import java.util.Arrays;

/// The edges into one stack. An edge pairs a group with a source span that can extend it.
final class Edges {
  private int size;
  private int[] groups = new int[256];
  private int[] firstOptions = new int[256];
  private int[] optionLimits = new int[256];
  private int[] targetGroups = new int[256];
  private float[] jumpScores = new float[256];
  private float[] futureCosts = new float[256];

  void clear() {
    size = 0;
  }

  int size() {
    return size;
  }

  void add(int group, int firstOption, int optionLimit, float jumpScore, float futureCost) {
    if (size == groups.length) {
      groups = Arrays.copyOf(groups, 2 * size);
      firstOptions = Arrays.copyOf(firstOptions, 2 * size);
      optionLimits = Arrays.copyOf(optionLimits, 2 * size);
      targetGroups = Arrays.copyOf(targetGroups, 2 * size);
      jumpScores = Arrays.copyOf(jumpScores, 2 * size);
      futureCosts = Arrays.copyOf(futureCosts, 2 * size);
    }
    groups[size] = group;
    firstOptions[size] = firstOption;
    optionLimits[size] = optionLimit;
    targetGroups[size] = Lattice.NONE;
    jumpScores[size] = jumpScore;
    futureCosts[size++] = futureCost;
  }

  int getGroup(int edge) {
    return groups[edge];
  }

  int getFirstOption(int edge) {
    return firstOptions[edge];
  }

  /// Returns the exclusive end of the span's option indices.
  int getOptionLimit(int edge) {
    return optionLimits[edge];
  }

  /// Returns the weighted distortion score of the jump to the span.
  float getJumpScore(int edge) {
    return jumpScores[edge];
  }

  /// Returns the future cost of the words that remain uncovered after the span.
  float getFutureCost(int edge) {
    return futureCosts[edge];
  }

  /// Returns the group that `edge` leads to, or [Lattice#NONE] before its first extension.
  int getTargetGroup(int edge) {
    return targetGroups[edge];
  }

  void setTargetGroup(int edge, int group) {
    targetGroups[edge] = group;
  }
}
