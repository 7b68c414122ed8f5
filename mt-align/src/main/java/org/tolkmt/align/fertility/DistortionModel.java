package org.tolkmt.align.fertility;

import org.tolkmt.align.em.EmIterations;

/// The distribution of the target positions of each tablet. Models 3, 4 and 5 differ only in this.
public interface DistortionModel {
  /// The maximum absolute distance between two positions.
  int MAX_DISTANCE = EmIterations.MAX_LENGTH;

  String getName();

  /// Returns the number of conditioning contexts. The first [#getHeadContextCount] apply to a
  /// tablet's head word.
  int getContextCount();

  int getHeadContextCount();

  /// Visits the distortion step of each aligned target word. Requires [Tableau#buildTablets].
  default void visitSteps(Tableau tableau, StepVisitor visitor) {
    for (int j = 0; j < tableau.f.length; j++) {
      if (tableau.a[j] > 0) {
        visitAbsoluteStep(tableau, j, tableau.a[j], visitor);
      }
    }
    visitRelativeSteps(tableau, visitor);
  }

  /// Visits the step of the link from `i` to `j`, if it is independent of other links.
  default void visitAbsoluteStep(Tableau tableau, int j, int i, StepVisitor visitor) {}

  /// Visits the steps that depend on other links.
  default void visitRelativeSteps(Tableau tableau, StepVisitor visitor) {}

  /// Returns whether [#visitRelativeSteps] visits any step.
  default boolean isRelative() {
    return true;
  }

  /// Returns the number of generation orders that yield the same tablet of size `fertility`.
  default double countPermutations(int fertility) {
    return 1;
  }

  /// Receives a `step` that was chosen in `context` from the range `[minStep, maxStep]`.
  @FunctionalInterface
  interface StepVisitor {
    void visitStep(int context, int step, int minStep, int maxStep);
  }
}
