package org.tolkmt.phrase.table;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import org.tolkmt.api.Context;
import org.tolkmt.api.align.AlignedCorpus;
import org.tolkmt.api.align.SentencePair;
import org.tolkmt.api.phrase.PhraseExtractor;
import org.tolkmt.api.work.Kernel;
import org.tolkmt.api.work.Parts;
import org.tolkmt.api.work.ShufflePartition;
import org.tolkmt.core.Shards;
import org.tolkmt.core.Workers;
import org.tolkmt.phrase.shuffle.HashPartitionWriter;

/// The shuffled output of one phrase extraction pass over a corpus, the first step in training any
/// phrase pair model.
///
/// @param outputs the partitions of each shuffle output
/// @param recordCount the number of records in the first output
public record Extraction(List<Parts<ShufflePartition>> outputs, long recordCount)
    implements AutoCloseable {
  private static final int SENTENCES_PER_SHARD = 256;
  private static final int TYPICAL_PAIRS_PER_WORD = 4;

  /// Processes the sentence pairs of one worker.
  @FunctionalInterface
  public interface Visitor {
    /// Returns the sink for the phrase pairs extracted from `sentences`.
    PhraseExtractor.Sink begin(SentencePair sentences);
  }

  /// Returns a shuffle layout sized for the phrase pairs of `corpus`, which spills to `directory`.
  public static Parts.Layout createLayout(int outputCount, AlignedCorpus corpus, Path directory) {
    return new Parts.Layout(
        outputCount,
        HashPartitionWriter.computePartitionCount(
            (long) corpus.source().getTokenCount() * TYPICAL_PAIRS_PER_WORD),
        directory);
  }

  static Shards createShards(AlignedCorpus corpus) {
    return new Shards(corpus.size(), SENTENCES_PER_SHARD);
  }

  /// Runs phrase extraction. `visitorFactory` receives a worker's writers, one per shuffle output.
  public static Extraction run(
      String taskName,
      AlignedCorpus corpus,
      PhraseExtractor extractor,
      Parts.Layout layout,
      Context context,
      Kernel<List<HashPartitionWriter>, Visitor> visitorFactory) {
    Shards shards = createShards(corpus);
    LongAdder records = new LongAdder();
    List<Parts<ShufflePartition>> outputs =
        Workers.createIndexParts(shards.getCount(), context)
            .shuffle(
                taskName,
                layout,
                (shardIds, shuffleWriters) -> {
                  List<HashPartitionWriter> writers =
                      shuffleWriters.stream().map(HashPartitionWriter::new).toList();
                  Visitor visitor = visitorFactory.apply(writers);
                  shardIds.forEachRemaining(shard -> {
                    for (int index = shards.getStart(shard);
                        index < shards.getEnd(shard);
                        index++) {
                      SentencePair pair = corpus.get(index);
                      extractor.extract(pair, visitor.begin(pair));
                    }
                  });
                  return writers.stream().map(HashPartitionWriter::finish).toList().get(0);
                },
                records::add);
    return new Extraction(outputs, records.sum());
  }

  @Override
  public void close() {
    outputs.forEach(Parts::close);
  }
}
