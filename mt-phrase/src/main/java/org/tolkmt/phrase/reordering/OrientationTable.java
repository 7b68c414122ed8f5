package org.tolkmt.phrase.reordering;

import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.tolkmt.api.Context;
import org.tolkmt.core.corpus.PhraseHash;
import org.tolkmt.core.store.ByteReader;
import org.tolkmt.core.store.ByteWriter;
import org.tolkmt.core.store.FileFormat;
import org.tolkmt.core.store.KeyedRecords;
import org.tolkmt.core.store.SectionFile;
import org.tolkmt.core.store.SectionWriter;
import org.tolkmt.phrase.shuffle.Shuffle;
import org.tolkmt.phrase.shuffle.SortedRecords;
import org.tolkmt.phrase.table.Extraction;
import org.tolkmt.phrase.table.PairRecords;

/// The reordering table. The file has [KeyedRecords] by phrase pair, with six values each, and then
/// the value type: varint counts if trained, or log probabilities if imported.
public final class OrientationTable {
  private static final int RECORDS = 0;
  private static final int VALUE_TYPE = RECORDS + KeyedRecords.SECTION_COUNT;

  public static final int VALUE_COUNT = 2 * Orientation.COUNT;

  private static final FileFormat FORMAT = new FileFormat("reordering table", 1);
  private static final int COUNTS = 0;
  private static final int LOG_PROBABILITIES = 1;
  private static final double SMOOTHING = 0.5;

  private final KeyedRecords records;
  private final boolean storesCounts;

  public OrientationTable(Path file, Arena arena) {
    SectionFile sections = FORMAT.open(file, arena);
    records = new KeyedRecords(sections, RECORDS);
    storesCounts = sections.getSection(VALUE_TYPE).getInt(0) == COUNTS;
  }

  /// Writes the table from one record per occurrence, which holds its backward and forward index.
  static void writeCounts(Extraction byPair, Path file, Path directory) {
    write(
        COUNTS,
        file,
        out ->
            PairRecords.write(
                "Collecting orientations", byPair, out, directory, OrientationTable::sumCounts));
  }

  private static void sumCounts(SortedRecords occurrences, int first, int end, ByteWriter record) {
    long[] counts = new long[VALUE_COUNT];
    for (int occurrence = first; occurrence < end; occurrence++) {
      ByteReader indices = occurrences.payload(occurrence);
      counts[indices.getVarInt()]++;
      counts[indices.getVarInt()]++;
    }
    for (long count : counts) {
      record.putVarLong(count);
    }
  }

  /// Writes the table from records of six log probabilities. The last of duplicate records is used.
  public static void writeScores(Shuffle byPair, Path file, Context context) {
    PairRecords.Reducer last =
        (lines, first, end, record) -> {
          ByteReader scores = lines.payload(end - 1);
          for (int i = 0; i < VALUE_COUNT; i++) {
            record.putFloat(scores.getFloat());
          }
        };
    write(
        LOG_PROBABILITIES,
        file,
        out ->
            byPair.writeTable(
                out,
                context.threads(),
                partition -> PairRecords.reduce(byPair.read(partition), last)));
  }

  private static void write(int valueType, Path file, Consumer<SectionWriter> records) {
    try (SectionWriter out = FORMAT.create(file)) {
      records.accept(out);
      out.putInts(valueType).endSection().finish();
    }
  }

  /// Returns the six natural log probabilities of the pair with the [PhraseHash]es `source` and
  /// `target`, or null if it is absent.
  public double @Nullable [] find(long source, long target) {
    ByteReader record = records.find(PhraseHash.ofPair(source, target));
    if (record == null) {
      return null;
    }
    double[] values = new double[VALUE_COUNT];
    // Each occurrence is counted once per direction, so both directions have the same total.
    double total = 0;
    for (int i = 0; i < VALUE_COUNT; i++) {
      values[i] = storesCounts ? record.getVarLong() + SMOOTHING : record.getFloat();
      total += values[i] / 2;
    }
    for (int i = 0; storesCounts && i < VALUE_COUNT; i++) {
      values[i] = Math.log(values[i] / total);
    }
    return values;
  }
}
