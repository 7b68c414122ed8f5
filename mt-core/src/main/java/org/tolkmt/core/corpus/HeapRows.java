package org.tolkmt.core.corpus;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.Serializable;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.tolkmt.core.store.SectionWriter;

/// Rows on the heap, as a value array and an offset array.
@SuppressWarnings("serial")
final class HeapRows extends IntRows implements Serializable {
  final int[] values;
  final int[] starts;

  HeapRows(int[] values, int[] starts) {
    this.values = values;
    this.starts = starts;
  }

  /// Computes `rows` for each index in `[from, to)`.
  static HeapRows of(int from, int to, IntFunction<int[]> rows) {
    IntArrayList values = new IntArrayList();
    int[] starts = new int[to - from + 1];
    for (int row = from; row < to; row++) {
      values.addElements(values.size(), rows.apply(row));
      starts[row - from + 1] = values.size();
    }
    return new HeapRows(values.toIntArray(), starts);
  }

  @Override
  public int size() {
    return starts.length - 1;
  }

  @Override
  public int getStart(int row) {
    return starts[row];
  }

  @Override
  int getValue(int position) {
    return values[position];
  }

  @Override
  public int[] getRow(int row) {
    return Arrays.copyOfRange(values, starts[row], starts[row + 1]);
  }

  @Override
  public void write(SectionWriter out) {
    out.putInts(values).endSection().putInts(starts).endSection();
  }
}
