package org.tolkmt.phrase.table;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.tolkmt.api.Context;
import org.tolkmt.api.CountOfCounts;
import org.tolkmt.api.align.AlignedCorpus;
import org.tolkmt.api.phrase.PhraseExtractor;
import org.tolkmt.api.phrase.PhraseScorer;
import org.tolkmt.api.work.Parts;
import org.tolkmt.api.work.ShufflePartition;
import org.tolkmt.api.work.ShuffleWriter;
import org.tolkmt.core.ProcessLocal;
import org.tolkmt.core.corpus.PhraseHash;
import org.tolkmt.core.store.ByteWriter;
import org.tolkmt.core.store.KeyedRecords;
import org.tolkmt.core.store.SectionWriter;
import org.tolkmt.phrase.shuffle.HashPartitionWriter;
import org.tolkmt.phrase.shuffle.SortedRecords;

/// Builds a [PhraseTable] in three passes, each of which processes one partition at a time.
///
/// 1. Phrase extraction: shuffle each occurrence of a pair by source and by target phrase.
///
/// 2. By target phrase: count it, and shuffle the count to its source phrases.
///
/// 3. By source phrase: count it and its pairs, and score them ([PartitionScorer]).
public final class PhraseTableTrainer {
  private static final int BY_SOURCE = 0;
  private static final int BY_TARGET = 1;

  private PhraseTableTrainer() {}

  public static void train(
      AlignedCorpus corpus,
      PhraseExtractor extractor,
      PhraseScorer scorer,
      Path file,
      Context context) {
    Path directory = requireNonNull(file.toAbsolutePath().getParent());
    LexicalWeights weights = LexicalWeights.of(corpus, context);
    CountOfCounts countOfCounts = new CountOfCounts();
    AtomicInteger maxSourceLength = new AtomicInteger();
    try (Extraction pairs =
            Extraction.run(
                "Extracting phrases",
                corpus,
                extractor,
                Extraction.createLayout(2, corpus, directory),
                context,
                writers -> newVisitor(weights, writers));
        Parts<ShufflePartition> targetCounts =
            pairs
                .outputs()
                .get(BY_TARGET)
                .shuffle(
                    "Counting phrases",
                    Extraction.createLayout(1, corpus, directory),
                    PhraseTableTrainer::countTargets,
                    countOfCounts::addAll)
                .get(0);
        SectionWriter out = PhraseTable.FORMAT.create(file)) {
      ProcessLocal<PhraseScorer.Estimator> estimator =
          new ProcessLocal<>(() -> scorer.createEstimator(countOfCounts));
      KeyedRecords.write(
          out,
          pairs.recordCount(),
          directory,
          sink ->
              pairs
                  .outputs()
                  .get(BY_SOURCE)
                  .zip(targetCounts)
                  .collect(
                      "Scoring phrases",
                      joined ->
                          new PartitionScorer(joined.getKey(), joined.getValue(), estimator.get())
                              .score(),
                      scored -> {
                        sink.accept(scored.batch());
                        maxSourceLength.accumulateAndGet(scored.maxSourceLength(), Math::max);
                      }));
      out.putInts(PartitionScorer.SCORE_COUNT, maxSourceLength.get()).endSection().finish();
    }
  }

  private static Extraction.Visitor newVisitor(
      LexicalWeights weights, List<HashPartitionWriter> writers) {
    HashPartitionWriter toSource = writers.get(BY_SOURCE);
    HashPartitionWriter toTarget = writers.get(BY_TARGET);
    TableEntry entry = new TableEntry(PartitionScorer.SCORE_COUNT);
    ByteWriter payload = new ByteWriter();
    return pair -> {
      LexicalWeights.Factors factors = weights.new Factors(pair);
      return (sourceStart, sourceEnd, targetStart, targetEnd) -> {
        long source = PhraseHash.of(pair.source(), sourceStart, sourceEnd);
        long target = PhraseHash.of(pair.target(), targetStart, targetEnd);
        toTarget.write(target, source, payload.clear());
        entry.setSpans(pair.target(), pair.links(), sourceStart, sourceEnd, targetStart, targetEnd);
        entry.scores[PartitionScorer.LEXICAL_SOURCE_GIVEN_TARGET] =
            factors.sourceGivenTarget(sourceStart, sourceEnd);
        entry.scores[PartitionScorer.LEXICAL_TARGET_GIVEN_SOURCE] =
            factors.targetGivenSource(targetStart, targetEnd);
        entry.write(payload);
        TableEntry.writeSource(payload, pair.source(), sourceStart, sourceEnd);
        toSource.write(source, target, payload);
      };
    };
  }

  /// Writes the target phrase counts, and returns the pairs' counts of counts, which smoothing
  /// needs.
  private static CountOfCounts countTargets(
      Iterator<ShufflePartition> byTarget, List<ShuffleWriter> shuffleWriters) {
    CountOfCounts countOfCounts = new CountOfCounts();
    HashPartitionWriter writer = new HashPartitionWriter(shuffleWriters.get(0));
    byTarget.forEachRemaining(
        partition -> countTargetsOf(new SortedRecords(partition), countOfCounts, writer));
    writer.finish();
    return countOfCounts;
  }

  private static void countTargetsOf(
      SortedRecords records, CountOfCounts countOfCounts, HashPartitionWriter writer) {
    ByteWriter payload = new ByteWriter();
    for (int first = 0, end; first < records.size(); first = end) {
      end = records.findKeyEnd(first);
      int sourcePhraseCount = records.countSubkeys(first, end);
      payload.clear().putVarLong(end - first).putVarLong(sourcePhraseCount);
      for (int pair = first, next; pair < end; pair = next) {
        next = records.findSubkeyEnd(pair);
        countOfCounts.add(next - pair);
        // Most target phrases have one source phrase. Their count equals the pair's, and is
        // omitted.
        if (sourcePhraseCount > 1) {
          writer.write(records.subkey(pair), records.key(pair), payload);
        }
      }
    }
  }
}
