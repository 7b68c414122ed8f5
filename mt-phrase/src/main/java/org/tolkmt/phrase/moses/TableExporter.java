package org.tolkmt.phrase.moses;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.tolkmt.api.Context;
import org.tolkmt.api.align.Link;
import org.tolkmt.api.decode.LogLinearModel;
import org.tolkmt.core.Parallel;
import org.tolkmt.core.corpus.MosesText;
import org.tolkmt.core.corpus.PhraseHash;
import org.tolkmt.core.io.ChunkedFile;
import org.tolkmt.core.io.Decimals;
import org.tolkmt.core.store.ByteReader;
import org.tolkmt.core.store.ByteWriter;
import org.tolkmt.phrase.reordering.OrientationTable;
import org.tolkmt.phrase.shuffle.HashPartitionWriter;
import org.tolkmt.phrase.shuffle.Shuffle;
import org.tolkmt.phrase.shuffle.SortedRecords;
import org.tolkmt.phrase.table.PhraseTable;
import org.tolkmt.phrase.table.TableEntry;

/// Writes [PhraseTable]s as Moses' text tables, with lines sorted bytewise (as by `LC_ALL=C sort`).
public final class TableExporter implements AutoCloseable {
  private static final int PRECISION = 6;
  private static final byte[] SEPARATOR = (MosesText.SEPARATOR + " ").getBytes(UTF_8);

  private final EscapedVocabulary sourceWords;
  private final EscapedVocabulary targetWords;
  private final Shuffle shuffle;
  private final Context context;

  /// A source phrase, and a reader positioned at its count.
  @SuppressWarnings("ArrayRecordComponent")
  private record Source(int[] words, int scoreCount, ByteReader reader) {}

  @SuppressWarnings("ArrayRecordComponent")
  private record Target(int[] words, TableEntry entry) {}

  /// Writes the fields after the two phrases, or returns false to omit the pair.
  @FunctionalInterface
  private interface FieldWriter {
    boolean write(Source source, long sourceCount, Target target, ByteWriter out);
  }

  public TableExporter(
      List<PhraseTable> tables,
      EscapedVocabulary sourceWords,
      EscapedVocabulary targetWords,
      Path spillDirectory,
      Context context) {
    this.sourceWords = sourceWords;
    this.targetWords = targetWords;
    this.context = context;
    // First words are Zipf-distributed, so partitions are skewed and more of them are needed.
    shuffle =
        new Shuffle(
            spillDirectory,
            4 * tables.stream().mapToLong(table -> table.records().getCapacity()).sum());
    for (PhraseTable table : tables) {
      Parallel.forEachWith(
          context.threads(),
          table.records().getPartCount(),
          () -> {
            HashPartitionWriter writer = shuffle.newWriter();
            ByteWriter payload = new ByteWriter();
            return part ->
                table
                    .records()
                    .forEach(
                        part,
                        record ->
                            writer.write(
                                sourceWords.computeSortKey(
                                    TableEntry.readSource(new ByteReader(record))),
                                0,
                                payload
                                    .clear()
                                    .putVarLong(table.storedScoreCount())
                                    .putVarLong(record.length)
                                    .putBytes(record)));
          });
    }
    shuffle.seal();
  }

  /// Writes the first `scoreCount` scores of each pair, its word alignment and its counts.
  public void writePhrases(Path file, int scoreCount) {
    write(
        file,
        (source, sourceCount, target, out) -> {
          writeProbabilities(target.entry.scores, scoreCount, out);
          out.putBytes(SEPARATOR);
          target.entry.forEachLink(link -> {
            Decimals.write(Link.source(link), out);
            Decimals.write(Link.target(link), out.putByte('-'));
            out.putByte(' ');
          });
          Decimals.write(target.entry.targetCount, out.putBytes(SEPARATOR));
          Decimals.write(sourceCount, out.putByte(' '));
          Decimals.write(target.entry.pairCount, out.putByte(' '));
          out.putByte(' ').putBytes(SEPARATOR).putBytes(SEPARATOR).truncate(out.size() - 1);
          return true;
        });
  }

  public void writeOrientations(Path file, OrientationTable table) {
    write(
        file,
        (source, sourceCount, target, out) -> {
          double[] scores =
              table.find(
                  PhraseHash.of(source.words, 0, source.words.length),
                  PhraseHash.of(target.words, 0, target.words.length));
          if (scores != null) {
            writeProbabilities(scores, scores.length, out);
            out.truncate(out.size() - 1);
          }
          return scores != null;
        });
  }

  private static void writeProbabilities(double[] logs, int count, ByteWriter out) {
    for (int i = 0; i < count; i++) {
      Decimals.write(Math.exp(logs[i]), PRECISION, out);
      out.putByte(' ');
    }
  }

  private void write(Path file, FieldWriter fieldWriter) {
    ChunkedFile.write(
        file,
        shuffle.partitionCount(),
        context,
        (chunk, partition) -> {
          for (Source source : readSources(shuffle.read(partition))) {
            long sourceCount = source.reader.getVarLong();
            for (Target target : readTargets(source)) {
              int start = chunk.getBuffer().size();
              sourceWords.write(source.words, chunk.getBuffer());
              targetWords.write(target.words, chunk.getBuffer());
              if (fieldWriter.write(source, sourceCount, target, chunk.getBuffer())) {
                chunk.endLine();
              } else {
                chunk.getBuffer().truncate(start);
              }
            }
          }
        });
  }

  private List<Source> readSources(SortedRecords records) {
    List<Source> sources = new ArrayList<>(records.size());
    for (int i = 0; i < records.size(); i++) {
      ByteReader payload = records.payload(i);
      int scoreCount = payload.getVarInt();
      ByteReader record = payload.getSlice(payload.getVarInt());
      sources.add(new Source(TableEntry.readSource(record), scoreCount, record));
    }
    sources.sort((a, b) -> sourceWords.compare(a.words, b.words));
    return sources;
  }

  private List<Target> readTargets(Source source) {
    List<Target> targets = new ArrayList<>(2);
    while (source.reader.hasRemaining()) {
      TableEntry entry = new TableEntry(source.scoreCount).read(source.reader);
      targets.add(new Target(entry.target(), entry));
    }
    targets.sort((a, b) -> targetWords.compare(a.words, b.words));
    return targets;
  }

  /// Creates an exporter for the `tables` of `model`, which spills to the directory of `file`.
  public static TableExporter of(
      List<PhraseTable> tables, LogLinearModel model, Path file, Context context) {
    return new TableExporter(
        tables,
        new EscapedVocabulary(model.source(), MosesText::escape),
        new EscapedVocabulary(model.target(), MosesText::escape),
        requireNonNull(file.getParent()),
        context);
  }

  @Override
  public void close() {
    shuffle.close();
  }
}
