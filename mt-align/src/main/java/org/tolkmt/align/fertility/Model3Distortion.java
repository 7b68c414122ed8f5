package org.tolkmt.align.fertility;

/// d(j | i, m, n): the distribution of absolute target positions, occupied or not. To reduce
/// sparsity, it depends on i and n only through the diagonal position of i.
public final class Model3Distortion implements DistortionModel {
  @Override
  public String getName() {
    return "Model 3";
  }

  @Override
  public int getContextCount() {
    return MAX_DISTANCE * MAX_DISTANCE;
  }

  @Override
  public int getHeadContextCount() {
    return getContextCount();
  }

  @Override
  public void visitAbsoluteStep(Tableau tableau, int j, int i, StepVisitor visitor) {
    int m = tableau.f.length;
    int diagonal = (2 * i - 1) * m / (2 * tableau.e.length);
    visitor.visitStep((m - 1) * MAX_DISTANCE + diagonal, j - diagonal, -diagonal, m - 1 - diagonal);
  }

  @Override
  public boolean isRelative() {
    return false;
  }

  /// Returns φ!.
  @Override
  public double countPermutations(int fertility) {
    return fertility <= 1 ? 1 : fertility * countPermutations(fertility - 1);
  }
}
