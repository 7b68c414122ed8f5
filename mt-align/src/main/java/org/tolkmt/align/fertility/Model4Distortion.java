package org.tolkmt.align.fertility;

import java.util.Arrays;

/// Positions a tablet's head word relative to the centre of the previous tablet, by `d1(j − ⊙ |
/// A(e), B(f))`, and each later word relative to its predecessor, by `d>1(j − j' | B(f))`.
/// Positions may be occupied or outside the sentence, so the model is deficient.
public final class Model4Distortion implements DistortionModel {
  private final int[] sourceClasses;
  private final int[] targetClasses;

  /// The class id of the sentence start, one more than the last source class.
  private final int startClass;

  private final int targetClassCount;

  public Model4Distortion(int[] sourceClasses, int[] targetClasses) {
    this.sourceClasses = sourceClasses;
    this.targetClasses = targetClasses;
    startClass = Arrays.stream(sourceClasses).max().orElse(0) + 1;
    targetClassCount = Arrays.stream(targetClasses).max().orElse(0) + 1;
  }

  @Override
  public String getName() {
    return "Model 4";
  }

  @Override
  public int getContextCount() {
    return getHeadContextCount() + targetClassCount;
  }

  @Override
  public int getHeadContextCount() {
    return (startClass + 1) * targetClassCount;
  }

  @Override
  public void visitRelativeSteps(Tableau tableau, StepVisitor visitor) {
    int centre = -1;
    int previousClass = startClass;
    for (int i = 1; i <= tableau.e.length; i++) {
      int j = tableau.getHead(i);
      if (j != Tableau.END) {
        visitor.visitStep(
            previousClass * targetClassCount + targetClasses[tableau.f[j]],
            j - centre,
            -MAX_DISTANCE,
            MAX_DISTANCE);
        for (int next = tableau.getNext(j);
            next != Tableau.END;
            j = next, next = tableau.getNext(j)) {
          visitor.visitStep(
              getHeadContextCount() + targetClasses[tableau.f[next]], next - j, 1, MAX_DISTANCE);
        }
        centre = tableau.computeCentre(i);
        previousClass = sourceClasses[tableau.e[i - 1]];
      }
    }
  }
}
