package org.tolkmt.phrase.moses;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ToIntFunction;
import org.tolkmt.api.Context;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.moses.MosesFeature;
import org.tolkmt.core.corpus.PhraseHash;
import org.tolkmt.core.io.LineParser;
import org.tolkmt.core.store.ByteReader;
import org.tolkmt.core.store.ByteWriter;
import org.tolkmt.core.store.KeyedRecords;
import org.tolkmt.core.store.SectionWriter;
import org.tolkmt.phrase.reordering.OrientationTable;
import org.tolkmt.phrase.shuffle.HashPartitionWriter;
import org.tolkmt.phrase.shuffle.Shuffle;
import org.tolkmt.phrase.shuffle.SortedRecords;
import org.tolkmt.phrase.table.MosesLine;
import org.tolkmt.phrase.table.PhraseTable;
import org.tolkmt.phrase.table.TableEntry;

/// Converts Moses' text tables, which need not be sorted, to Tolk's binary tables.
public final class TableImporter {
  /// The estimated compressed size of a line.
  private static final int BYTES_PER_LINE = 20;

  private TableImporter() {}

  public static void importPhrases(
      MosesFeature.Import moses, int scoreCount, Path file, Context context) throws IOException {
    try (Shuffle bySource = newShuffle(moses, file);
        SectionWriter out = PhraseTable.FORMAT.create(file)) {
      HashPartitionWriter writer = bySource.newWriter();
      TableEntry entry = new TableEntry(scoreCount);
      ByteWriter payload = new ByteWriter();
      AtomicInteger maxSourceLength = new AtomicInteger();
      LineParser.parse(
          moses.getFile(),
          context,
          line -> MosesLine.parse(line, scoreCount),
          line -> {
            if (line.source().size() > moses.getMaxPhraseLength()) {
              return;
            }
            int[] source = toIds(line.source(), moses::getSourceId);
            int[] target = toIds(line.target(), moses::getTargetId);
            entry.setSpans(target, line.links(), 0, source.length, 0, target.length);
            System.arraycopy(line.scores(), 0, entry.scores, 0, scoreCount);
            entry.targetCount = line.counts()[0];
            entry.pairCount = line.counts()[2];
            entry.write(payload.clear());
            TableEntry.writeSource(payload, source, 0, source.length);
            writer.write(hash(source), hash(target), payload.putVarLong(line.counts()[1]));
            maxSourceLength.accumulateAndGet(source.length, Math::max);
          });
      if (bySource.seal() == 0) {
        throw new TolkException(moses.getFile() + ": the phrase table is empty");
      }
      bySource.writeTable(
          out, context.threads(), partition -> groupBySource(bySource.read(partition), scoreCount));
      out.putInts(scoreCount, maxSourceLength.get()).endSection().finish();
    }
  }

  private static KeyedRecords.Batch groupBySource(SortedRecords lines, int scoreCount) {
    KeyedRecords.Batch batch = new KeyedRecords.Batch();
    TableEntry entry = new TableEntry(scoreCount);
    ByteWriter record = new ByteWriter();
    for (int first = 0, end; first < lines.size(); first = end) {
      end = lines.findKeyEnd(first);
      ByteReader payload = lines.payload(first);
      entry.read(payload);
      int[] source = TableEntry.readSource(payload);
      TableEntry.writeSource(record.clear(), source, 0, source.length);
      record.putVarLong(payload.getVarLong());
      for (int line = first; line < end; line++) {
        entry.read(lines.payload(line)).write(record);
      }
      batch.add(lines.key(first), record);
    }
    return batch;
  }

  public static void importOrientations(MosesFeature.Import moses, Path file, Context context)
      throws IOException {
    try (Shuffle byPair = newShuffle(moses, file)) {
      HashPartitionWriter writer = byPair.newWriter();
      ByteWriter payload = new ByteWriter();
      AtomicLong order = new AtomicLong();
      LineParser.parse(
          moses.getFile(),
          context,
          line -> MosesLine.parse(line, OrientationTable.VALUE_COUNT),
          line -> {
            payload.clear();
            for (double score : line.scores()) {
              payload.putFloat((float) score);
            }
            long key =
                PhraseHash.ofPair(
                    hash(toIds(line.source(), moses::getSourceId)),
                    hash(toIds(line.target(), moses::getTargetId)));
            writer.write(key, order.getAndIncrement(), payload);
          });
      OrientationTable.writeScores(byPair, file, context);
    }
  }

  private static Shuffle newShuffle(MosesFeature.Import moses, Path file) throws IOException {
    return new Shuffle(
        requireNonNull(file.getParent()), Files.size(moses.getFile()) / BYTES_PER_LINE);
  }

  private static int[] toIds(List<String> words, ToIntFunction<String> vocabulary) {
    int[] ids = new int[words.size()];
    for (int i = 0; i < ids.length; i++) {
      ids[i] = vocabulary.applyAsInt(words.get(i));
    }
    return ids;
  }

  private static long hash(int[] ids) {
    return PhraseHash.of(ids, 0, ids.length);
  }
}
