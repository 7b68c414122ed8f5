package org.tolkmt.core.store;

import java.util.Arrays;
import org.tolkmt.api.work.ShuffleWriter;

/// Buffers one thread's records per partition, and writes them to a [ShuffleWriter] in batches.
public final class BufferedShuffleWriter {
  private static final int FLUSH_BYTES = 16_000;

  private final ShuffleWriter delegate;
  private final ByteWriter[] buffers;

  public BufferedShuffleWriter(ShuffleWriter delegate) {
    this.delegate = delegate;
    buffers = new ByteWriter[delegate.getPartitionCount()];
    Arrays.setAll(buffers, partition -> new ByteWriter());
  }

  /// Returns the buffer of `partition`, to which the caller appends one complete record.
  public ByteWriter getBuffer(int partition) {
    if (buffers[partition].size() >= FLUSH_BYTES) {
      flush(partition);
    }
    return buffers[partition];
  }

  /// Writes all buffered records.
  public void flush() {
    for (int partition = 0; partition < buffers.length; partition++) {
      flush(partition);
    }
  }

  private void flush(int partition) {
    if (buffers[partition].size() > 0) {
      delegate.send(partition, buffers[partition].array(), buffers[partition].size());
      buffers[partition].clear();
    }
  }
}
