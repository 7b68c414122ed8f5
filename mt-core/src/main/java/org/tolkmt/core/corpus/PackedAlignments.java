package org.tolkmt.core.corpus;

import java.lang.foreign.Arena;
import java.nio.file.Path;
import org.tolkmt.api.Context;
import org.tolkmt.api.align.Alignments;
import org.tolkmt.api.work.Kernel;
import org.tolkmt.api.work.Parts;
import org.tolkmt.core.Shards;
import org.tolkmt.core.Workers;
import org.tolkmt.core.store.FileFormat;
import org.tolkmt.core.store.SectionWriter;

/// The alignments of a corpus, in contiguous storage.
public final class PackedAlignments implements Alignments {
  private static final FileFormat FORMAT = new FileFormat("alignment", 1);

  private final IntRows links;

  private PackedAlignments(IntRows links) {
    this.links = links;
  }

  /// Materializes the first `pairCount` of `alignments`, on the threads of `context`.
  public static PackedAlignments of(int pairCount, Context context, Alignments alignments) {
    return new PackedAlignments(IntRows.of(pairCount, context, alignments::links));
  }

  /// Like [#of], but runs `links` on the [Workers], for expensive kernels. Reports progress as
  /// `taskName`.
  public static PackedAlignments compute(
      String taskName, int pairCount, Context context, Kernel<Integer, int[]> links) {
    Shards shards = new Shards(pairCount, Math.min(IntRows.SHARD_ROWS, pairCount / 256 + 1));
    RowCollector collector = new RowCollector(context);
    try (Parts<Integer> parts = Workers.createIndexParts(shards.getCount(), context)) {
      parts.collect(
          taskName,
          shard -> HeapRows.of(shards.getStart(shard), shards.getEnd(shard), links::apply),
          collector::add);
    }
    return new PackedAlignments(collector.finish(values -> {}));
  }

  /// Reads `file` onto the heap, or maps it if `context` has a cluster.
  public static PackedAlignments read(Path file, Context context) {
    return new PackedAlignments(
        IntRows.read(FORMAT.open(file, context.getArenaOrAuto()), 0, context));
  }

  public static PackedAlignments map(Path file, Arena arena) {
    return new PackedAlignments(IntRows.map(FORMAT.open(file, arena), 0));
  }

  public void write(Path file) {
    try (SectionWriter out = FORMAT.create(file)) {
      links.write(out);
      out.finish();
    }
  }

  @Override
  public int[] links(int sentence) {
    return links.getRow(sentence);
  }
}
