package org.tolkmt.phrase.reordering;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import org.tolkmt.api.Context;
import org.tolkmt.api.align.AlignedCorpus;
import org.tolkmt.api.align.SentencePair;
import org.tolkmt.api.phrase.PhraseExtractor;
import org.tolkmt.api.work.Kernel;
import org.tolkmt.core.corpus.PhraseHash;
import org.tolkmt.core.store.ByteWriter;
import org.tolkmt.phrase.shuffle.HashPartitionWriter;
import org.tolkmt.phrase.table.Extraction;

/** Counts the orientations of each phrase pair into an {@link OrientationTable}. */
public final class OrientationCounter implements PhraseExtractor.Sink {
  private final SentencePair pair;
  private final Corners corners;
  private final HashPartitionWriter writer;
  private final ByteWriter payload = new ByteWriter();

  private OrientationCounter(SentencePair pair, Corners corners, HashPartitionWriter writer) {
    this.pair = pair;
    this.corners = corners;
    this.writer = writer;
  }

  public static void count(
      AlignedCorpus corpus,
      PhraseExtractor extractor,
      Kernel<SentencePair, Corners> cornersFactory,
      Path file,
      Context context) {
    Path directory = requireNonNull(file.getParent());
    try (Extraction byPair =
        Extraction.run(
            "Finding orientations",
            corpus,
            extractor,
            Extraction.createLayout(1, corpus, directory),
            context,
            writers ->
                pair -> new OrientationCounter(pair, cornersFactory.apply(pair), writers.get(0)))) {
      OrientationTable.writeCounts(byPair, file, directory);
    }
  }

  @Override
  public void accept(int sourceStart, int sourceEnd, int targetStart, int targetEnd) {
    Orientation backward =
        Orientation.ofCorners(
            isAlignedCorner(
                Corners.SOURCE_END | Corners.TARGET_END, sourceStart - 1, targetStart - 1),
            isAlignedCorner(Corners.TARGET_END, sourceEnd, targetStart - 1));
    Orientation forward =
        Orientation.ofCorners(
            isAlignedCorner(0, sourceEnd, targetEnd),
            isAlignedCorner(Corners.SOURCE_END, sourceStart - 1, targetEnd));
    long key =
        PhraseHash.ofPair(
            PhraseHash.of(pair.source(), sourceStart, sourceEnd),
            PhraseHash.of(pair.target(), targetStart, targetEnd));
    writer.write(
        key,
        0,
        payload.clear().putVarLong(backward.backwardIndex()).putVarLong(forward.forwardIndex()));
  }

  /// The cells before both sentence starts and after both sentence ends count as aligned.
  private boolean isAlignedCorner(int cornerType, int i, int j) {
    return (i == -1 && j == -1)
        || (i == pair.source().length && j == pair.target().length)
        || corners.isCorner(cornerType, i, j);
  }
}
