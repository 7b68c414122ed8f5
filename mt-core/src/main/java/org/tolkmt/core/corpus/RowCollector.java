package org.tolkmt.core.corpus;

import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.Context;
import org.tolkmt.api.TolkException;
import org.tolkmt.core.store.MappedInts;
import org.tolkmt.core.store.SpillFile;

/// Concatenates batches of rows on the heap or, if the context has a cluster, in a spill file.
final class RowCollector {
  private static final int MAX_VALUES = 2_000_000_000;

  private final Context context;
  private final @Nullable SpillFile spill;
  private final List<Supplier<HeapRows>> parts = new ArrayList<>();
  private int valueCount;
  private int rowCount;

  @FunctionalInterface
  private interface Target {
    void put(int offset, int[] values);
  }

  RowCollector(Context context) {
    this.context = context;
    spill = SpillFile.createIfDistributed(context).orElse(null);
  }

  void add(HeapRows part) {
    if (part.values.length > MAX_VALUES - valueCount) {
      throw new TolkException("the corpus exceeds the limit of 2,000,000,000 tokens");
    }
    valueCount += part.values.length;
    rowCount += part.size();
    parts.add(spill == null ? () -> part : spillPart(part, spill));
  }

  private static Supplier<HeapRows> spillPart(HeapRows part, SpillFile spill) {
    SpillFile.Extent values = spill.append(part.values);
    SpillFile.Extent starts = spill.append(part.starts);
    return () -> new HeapRows(spill.readInts(values), spill.readInts(starts));
  }

  /// Applies `transform` in place to each batch's values, and returns all rows.
  IntRows finish(Consumer<int[]> transform) {
    if (spill == null) {
      HeapRows all = new HeapRows(new int[valueCount], new int[rowCount + 1]);
      copyParts(transform, createArrayTarget(all.values), createArrayTarget(all.starts));
      return all;
    }
    try (spill) {
      Arena arena = context.getArenaOrAuto();
      MappedInts allValues = spill.map(valueCount, arena);
      MappedInts allStarts = spill.map(rowCount + 1L, arena);
      copyParts(transform, allValues::set, allStarts::set);
      return new MappedRows(rowCount, allValues::get, allStarts::get);
    }
  }

  private static Target createArrayTarget(int[] array) {
    return (offset, values) -> System.arraycopy(values, 0, array, offset, values.length);
  }

  private void copyParts(Consumer<int[]> transform, Target allValues, Target allStarts) {
    int position = 0;
    int row = 0;
    for (Supplier<HeapRows> supplier : parts) {
      HeapRows part = supplier.get();
      transform.accept(part.values);
      for (int i = 0; i < part.starts.length; i++) {
        part.starts[i] += position;
      }
      allValues.put(position, part.values);
      allStarts.put(row, part.starts);
      position += part.values.length;
      row += part.size();
    }
  }
}
