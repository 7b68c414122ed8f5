package org.tolkmt.align.fertility;

import java.util.Arrays;

/// Like Model 4, but measures steps in vacant positions, and allows only steps that leave enough
/// vacancies for the rest of the tablet. The model is therefore not deficient.
public final class Model5Distortion implements DistortionModel {
  private final int[] targetClasses;
  private final int classCount;

  public Model5Distortion(int[] targetClasses) {
    this.targetClasses = targetClasses;
    classCount = Arrays.stream(targetClasses).max().orElse(0) + 1;
  }

  @Override
  public String getName() {
    return "Model 5";
  }

  @Override
  public int getContextCount() {
    return 2 * classCount;
  }

  @Override
  public int getHeadContextCount() {
    return classCount;
  }

  @Override
  public void visitRelativeSteps(Tableau tableau, StepVisitor visitor) {
    long[] occupied = new long[MAX_DISTANCE / Long.SIZE + 1];
    int vacancies = tableau.f.length;
    int centre = -1;
    for (int i = 1; i <= tableau.e.length; i++) {
      int previous = centre;
      int remaining = tableau.fertility[i];
      for (int j = tableau.getHead(i); j != Tableau.END; previous = j, j = tableau.getNext(j)) {
        boolean isHead = j == tableau.getHead(i);
        int from = countVacanciesUpTo(previous, occupied);
        visitor.visitStep(
            (isHead ? 0 : classCount) + targetClasses[tableau.f[j]],
            countVacanciesUpTo(j, occupied) - from,
            isHead ? 1 - from : 1,
            vacancies - --remaining - from);
        occupied[j / Long.SIZE] |= 1L << j;
        vacancies--;
      }
      centre = tableau.fertility[i] > 0 ? tableau.computeCentre(i) : centre;
    }
  }

  /// Returns v(j), the number of vacant positions in `[0, j]`.
  private static int countVacanciesUpTo(int j, long[] occupied) {
    int vacancies = j + 1;
    for (int word = 0; word * Long.SIZE <= j; word++) {
      vacancies -= Long.bitCount(occupied[word] << Math.max(0, (word + 1) * Long.SIZE - 1 - j));
    }
    return vacancies;
  }
}
