package org.tolkmt.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.Partitioner;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.rdd.PartitionPruningRDD;
import org.apache.spark.util.TaskCompletionListener;
import org.tolkmt.api.work.Parts;
import org.tolkmt.api.work.ShufflePartition;
import org.tolkmt.core.Shards;
import org.tolkmt.core.store.SpillFile;
import org.tolkmt.core.store.SpillShuffleWriter;
import scala.Tuple2;

/// Implements [Parts#shuffle] with a Spark shuffle. One Spark record holds all bytes that one task
/// wrote to one partition, and its key is `outputIndex * partitionCount + partition`. One more key
/// carries the name of the task's result file, so that a retried task counts only once.
@SuppressWarnings("serial")
final class Exchange extends Partitioner {
  private static final int MAX_GROUP_SIZE = 32;

  private final int outputCount;

  /// Groups the partitions of one output into Spark partitions.
  private final Shards groups;

  Exchange(Parts.Layout layout, int taskCount) {
    outputCount = layout.writerCount();
    groups =
        new Shards(
            layout.partitionCount(),
            Math.max(1, Math.min(MAX_GROUP_SIZE, layout.partitionCount() / taskCount)));
  }

  @Override
  public int numPartitions() {
    return outputCount * groups.getCount() + 1;
  }

  @Override
  public int getPartition(Object key) {
    int index = (Integer) key;
    return index / groups.itemCount() * groups.getCount()
        + index % groups.itemCount() / groups.shardSize();
  }

  /// Shuffles `parts` with the kernel stored in `kernelFile` in the shared directory.
  <T> JavaPairRDD<Integer, byte[]> shuffle(
      JavaRDD<T> parts, TaskEnvironment environment, String kernelFile) {
    return parts
        .mapPartitionsToPair(taskParts -> runKernel(taskParts, environment, kernelFile))
        .repartitionAndSortWithinPartitions(this);
  }

  /// Runs the shuffle kernel. It pushes records and Spark pulls them, so they are spilled to the
  /// executor's disk in between.
  private <T> Iterator<Tuple2<Integer, byte[]>> runKernel(
      Iterator<T> parts, TaskEnvironment environment, String kernelFile) {
    SpillFile spill = new SpillFile(TaskEnvironment.getScratchDirectory());
    TaskContext.get().addTaskCompletionListener((TaskCompletionListener) task -> spill.close());
    List<SpillShuffleWriter> writers =
        Stream.generate(() -> new SpillShuffleWriter(spill, groups.itemCount()))
            .limit(outputCount)
            .toList();
    Object result =
        environment
            .<Parts.ShuffleKernel<T, ?>>loadKernel(kernelFile)
            .distribute(parts, List.copyOf(writers));
    byte[] name = environment.write(List.of(result).iterator()).getBytes(UTF_8);
    int resultKey = outputCount * groups.itemCount();
    return IntStream.rangeClosed(0, resultKey)
        .mapToObj(key ->
            new Tuple2<>(
                key,
                key == resultKey
                    ? name
                    : writers
                        .get(key / groups.itemCount())
                        .getPartition(key % groups.itemCount())
                        .readAllBytes()))
        .iterator();
  }

  /// Runs the map side of the shuffle, and returns the names of the tasks' result files.
  List<String> collectResultFiles(JavaPairRDD<Integer, byte[]> records) {
    return records.map(record -> new String(record._2(), UTF_8))
        .collectPartitions(new int[] {numPartitions() - 1})[0];
  }

  JavaRDD<ShufflePartition> getPartitions(JavaPairRDD<Integer, byte[]> records, int outputIndex) {
    int count = groups.getCount();
    JavaRDD<Tuple2<Integer, byte[]>> outputRecords =
        JavaRDD.fromRDD(
            PartitionPruningRDD.create(
                records.rdd(),
                (scala.Function1<Object, Object> & Serializable)
                    index -> (Integer) index / count == outputIndex),
            records.classTag());
    return outputRecords.mapPartitionsWithIndex((group, sorted) -> readGroup(group, sorted), false);
  }

  /// Collects the `sorted` records of Spark partition `group` by partition. Every task has sent one
  /// record, possibly empty, for every partition.
  private Iterator<ShufflePartition> readGroup(
      int group, Iterator<Tuple2<Integer, byte[]>> sorted) {
    scala.collection.BufferedIterator<Tuple2<Integer, byte[]>> records =
        scala.jdk.javaapi.CollectionConverters.asScala(sorted).buffered();
    return IntStream.range(groups.getStart(group), groups.getEnd(group))
        .<ShufflePartition>mapToObj(partition -> {
          List<byte[]> pieces = new ArrayList<>();
          while (records.hasNext() && records.head()._1() % groups.itemCount() == partition) {
            pieces.add(records.next()._2());
          }
          return new ReceivedPartition(partition, groups.itemCount(), pieces);
        })
        .iterator();
  }

  private record ReceivedPartition(int partition, int partitions, List<byte[]> pieces)
      implements ShufflePartition {
    @Override
    public byte[] readAllBytes() {
      ByteBuffer all =
          ByteBuffer.allocate(pieces.stream().map(piece -> piece.length).reduce(0, Math::addExact));
      pieces.forEach(all::put);
      return all.array();
    }

    @Override
    public void forEachChunk(Consumer<byte[]> action) {
      pieces.forEach(action);
    }
  }
}
