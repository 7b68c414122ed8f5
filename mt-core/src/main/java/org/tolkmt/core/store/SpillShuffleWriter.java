package org.tolkmt.core.store;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import org.tolkmt.api.work.ShufflePartition;
import org.tolkmt.api.work.ShuffleWriter;

/// A [ShuffleWriter] that stores its partitions in a [SpillFile].
public final class SpillShuffleWriter implements ShuffleWriter {
  private final SpillFile spill;
  private final List<Queue<SpillFile.Extent>> extents = new ArrayList<>();

  public SpillShuffleWriter(SpillFile spill, int partitionCount) {
    this.spill = spill;
    for (int i = 0; i < partitionCount; i++) {
      extents.add(new ConcurrentLinkedQueue<>());
    }
  }

  @Override
  public int getPartitionCount() {
    return extents.size();
  }

  @Override
  public void send(int partition, byte[] records, int length) {
    extents.get(partition).add(spill.append(records, length));
  }

  /// Returns the records of `partition`. Call it only after all writes have finished.
  public ShufflePartition getPartition(int partition) {
    return new SpilledPartition(partition, getPartitionCount(), extents.get(partition), spill);
  }

  private record SpilledPartition(
      int partition, int partitions, Collection<SpillFile.Extent> extents, SpillFile spill)
      implements ShufflePartition {
    @Override
    public byte[] readAllBytes() {
      byte[] bytes =
          new byte[Math.toIntExact(extents.stream().mapToLong(SpillFile.Extent::length).sum())];
      int offset = 0;
      for (SpillFile.Extent extent : extents) {
        spill.readBytes(extent, bytes, offset);
        offset += extent.length();
      }
      return bytes;
    }

    @Override
    public void forEachChunk(Consumer<byte[]> action) {
      extents.forEach(extent -> action.accept(spill.readBytes(extent)));
    }
  }
}
