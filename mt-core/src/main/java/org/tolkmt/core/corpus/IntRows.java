package org.tolkmt.core.corpus;

import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.tolkmt.api.Context;
import org.tolkmt.core.Parallel;
import org.tolkmt.core.Shards;
import org.tolkmt.core.store.Section;
import org.tolkmt.core.store.SectionFile;
import org.tolkmt.core.store.SectionWriter;

/// A jagged `int` array in contiguous storage, such as the word ids or links of each sentence.
public abstract sealed class IntRows permits HeapRows, MappedRows {
  public static final int SECTION_COUNT = 2;

  /// The section of the values, relative to the first.
  public static final int VALUES = 0;

  private static final int STARTS = 1;

  static final int SHARD_ROWS = 4096;

  public abstract int size();

  /// Returns the offset of `row`'s first value. For `row == size()`, returns the total value count.
  public abstract int getStart(int row);

  public final int getLength(int row) {
    return getStart(row + 1) - getStart(row);
  }

  abstract int getValue(int position);

  public abstract int[] getRow(int row);

  /// Writes two sections: the values and the row offsets.
  public abstract void write(SectionWriter out);

  /// Computes `rows` for each index in `[0, rowCount)`, on the threads of `context`.
  public static IntRows of(int rowCount, Context context, IntFunction<int[]> rows) {
    Shards shards = new Shards(rowCount, SHARD_ROWS);
    RowCollector collector = new RowCollector(context);
    Parallel.stream(
        context.threads(),
        4,
        IntStream.range(0, shards.getCount()).iterator(),
        shard -> HeapRows.of(shards.getStart(shard), shards.getEnd(shard), rows),
        collector::add);
    return collector.finish(values -> {});
  }

  /// Reads the output of [#write]: memory-mapped if `context` has a cluster, and otherwise onto the
  /// heap.
  static IntRows read(SectionFile file, int firstIndex, Context context) {
    return context.cluster().isPresent()
        ? map(file, firstIndex)
        : new HeapRows(
            file.getSection(firstIndex + VALUES).toInts(),
            file.getSection(firstIndex + STARTS).toInts());
  }

  /// Returns a view of the rows whose sections start at `firstIndex`.
  public static IntRows map(SectionFile file, int firstIndex) {
    Section values = file.getSection(firstIndex + VALUES);
    Section starts = file.getSection(firstIndex + STARTS);
    return new MappedRows(
        (int) (starts.getByteSize() / Integer.BYTES) - 1, values::getInt, starts::getInt);
  }
}
