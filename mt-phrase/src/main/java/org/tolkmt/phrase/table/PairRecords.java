package org.tolkmt.phrase.table;

import java.io.Serializable;
import java.nio.file.Path;
import org.tolkmt.core.store.ByteWriter;
import org.tolkmt.core.store.KeyedRecords;
import org.tolkmt.core.store.SectionWriter;
import org.tolkmt.phrase.shuffle.SortedRecords;

/// Reduces the shuffled records of each phrase pair to one entry of [KeyedRecords].
public final class PairRecords {
  private PairRecords() {}

  /// Reduces the occurrences `[first, end)` of one phrase pair to one record.
  @FunctionalInterface
  public interface Reducer extends Serializable {
    void reduce(SortedRecords occurrences, int first, int end, ByteWriter record);
  }

  /// `byPair` must have one output. `directory` holds a temporary file.
  public static void write(
      String taskName, Extraction byPair, SectionWriter out, Path directory, Reducer reducer) {
    KeyedRecords.write(
        out,
        byPair.recordCount(),
        directory,
        sink ->
            byPair
                .outputs()
                .get(0)
                .collect(
                    taskName, partition -> reduce(new SortedRecords(partition), reducer), sink));
  }

  public static KeyedRecords.Batch reduce(SortedRecords occurrences, Reducer reducer) {
    KeyedRecords.Batch batch = new KeyedRecords.Batch();
    ByteWriter record = new ByteWriter();
    for (int first = 0, end; first < occurrences.size(); first = end) {
      end = occurrences.findKeyEnd(first);
      reducer.reduce(occurrences, first, end, record.clear());
      batch.add(occurrences.key(first), record);
    }
    return batch;
  }
}
