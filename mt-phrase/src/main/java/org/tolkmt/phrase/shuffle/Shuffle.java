package org.tolkmt.phrase.shuffle;

import java.nio.file.Path;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.tolkmt.core.Parallel;
import org.tolkmt.core.store.KeyedRecords;
import org.tolkmt.core.store.SectionWriter;
import org.tolkmt.core.store.SpillFile;
import org.tolkmt.core.store.SpillShuffleWriter;

/// A local, disk-backed shuffle that groups the records of [HashPartitionWriter]s by key. Records
/// spill to disk, and only the partitions being read are in memory.
public final class Shuffle implements AutoCloseable {
  private final SpillFile spill;
  private final SpillShuffleWriter records;
  private final Queue<HashPartitionWriter> writers = new ConcurrentLinkedQueue<>();
  private long recordCount;

  /// Creates an empty shuffle.
  ///
  /// @param directory the directory of the spill file, which does not outlive the process
  /// @param expectedRecords an estimate that affects only speed and memory use
  public Shuffle(Path directory, long expectedRecords) {
    spill = new SpillFile(directory);
    records =
        new SpillShuffleWriter(spill, HashPartitionWriter.computePartitionCount(expectedRecords));
  }

  public int partitionCount() {
    return records.getPartitionCount();
  }

  Path directory() {
    return spill.getDirectory();
  }

  /// Returns a new writer, for use by one thread.
  public HashPartitionWriter newWriter() {
    HashPartitionWriter writer = new HashPartitionWriter(records);
    writers.add(writer);
    return writer;
  }

  /// Flushes all writers, whose threads must have finished, and returns the number of records.
  public long seal() {
    for (HashPartitionWriter writer = writers.poll(); writer != null; writer = writers.poll()) {
      recordCount += writer.finish();
    }
    return recordCount;
  }

  /// Reads and sorts `partition`. The shuffle must be sealed.
  public SortedRecords read(int partition) {
    return new SortedRecords(records.getPartition(partition));
  }

  @Override
  public void close() {
    spill.close();
  }

  /**
   * Seals the shuffle, and writes its reduced partitions to {@code out} as {@link KeyedRecords}.
   *
   * @param reducer makes at most one record for each key of the partition with the given index
   */
  public void writeTable(SectionWriter out, int threads, IntFunction<KeyedRecords.Batch> reducer) {
    KeyedRecords.write(
        out,
        seal(),
        directory(),
        sink ->
            Parallel.stream(
                threads, 2, IntStream.range(0, partitionCount()).iterator(), reducer::apply, sink));
  }
}
