package org.tolkmt.align.fertility;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/// The alignment representation of Models 3 to 5: for each source word, its tablet of target
/// positions. Source positions are 1-based, with 0 for NULL; target positions are 0-based.
public final class Tableau {
  static final int END = -1;

  final int[] e;
  final int[] f;

  /// The source position of each target position.
  public final int[] a;

  /// φ, the size of each tablet.
  public final int[] fertility;

  private final int[] heads;
  private final int[] next;

  public Tableau(int[] e, int[] f, IntUnaryOperator sourceOf) {
    this.e = e;
    this.f = f;
    a = new int[f.length];
    fertility = new int[e.length + 1];
    heads = new int[e.length + 1];
    next = new int[f.length];
    for (int j = 0; j < a.length; j++) {
      a[j] = sourceOf.applyAsInt(j);
      fertility[a[j]]++;
    }
  }

  void move(int j, int i) {
    fertility[a[j]]--;
    fertility[i]++;
    a[j] = i;
  }

  /// Rebuilds the linked list of each tablet. Call it after the last move, and before [#getHead] or
  /// [#getNext].
  public Tableau buildTablets() {
    Arrays.fill(heads, END);
    for (int j = a.length - 1; j >= 0; j--) {
      next[j] = heads[a[j]];
      heads[a[j]] = j;
    }
    return this;
  }

  /// Returns the first position of tablet `i`, or [#END] if it is empty.
  int getHead(int i) {
    return heads[i];
  }

  int getNext(int j) {
    return next[j];
  }

  /// Returns ⊙, the ceiling of the mean position of the non-empty tablet `i`.
  int computeCentre(int i) {
    int sum = 0;
    for (int j = getHead(i); j != END; j = getNext(j)) {
      sum += j;
    }
    return (sum + fertility[i] - 1) / fertility[i];
  }
}
