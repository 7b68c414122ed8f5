package org.tolkmt.core.corpus;

import java.util.function.LongToIntFunction;
import org.tolkmt.core.Shards;
import org.tolkmt.core.store.SectionWriter;

/** Rows in a mapped file. */
final class MappedRows extends IntRows {
  private static final int CHUNK_SIZE = 1 << 14;

  private final int size;
  private final LongToIntFunction values;
  private final LongToIntFunction starts;

  MappedRows(int size, LongToIntFunction values, LongToIntFunction starts) {
    this.size = size;
    this.values = values;
    this.starts = starts;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public int getStart(int row) {
    return starts.applyAsInt(row);
  }

  @Override
  int getValue(int position) {
    return values.applyAsInt(position);
  }

  @Override
  public int[] getRow(int row) {
    return copy(values, getStart(row), getStart(row + 1));
  }

  @Override
  public void write(SectionWriter out) {
    write(values, getStart(size), out);
    write(starts, size + 1, out);
  }

  private static void write(LongToIntFunction ints, int count, SectionWriter out) {
    Shards chunks = new Shards(count, CHUNK_SIZE);
    for (int chunk = 0; chunk < chunks.getCount(); chunk++) {
      out.putInts(copy(ints, chunks.getStart(chunk), chunks.getEnd(chunk)));
    }
    out.endSection();
  }

  private static int[] copy(LongToIntFunction ints, int from, int to) {
    int[] copy = new int[to - from];
    for (int i = 0; i < copy.length; i++) {
      copy[i] = ints.applyAsInt((long) from + i);
    }
    return copy;
  }
}
