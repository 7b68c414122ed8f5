package org.tolkmt.phrase.table;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.tolkmt.api.phrase.PhraseScorer;
import org.tolkmt.api.phrase.PhraseScorer.PhraseCounts;
import org.tolkmt.api.work.ShufflePartition;
import org.tolkmt.core.store.ByteReader;
import org.tolkmt.core.store.ByteWriter;
import org.tolkmt.core.store.KeyedRecords;
import org.tolkmt.phrase.shuffle.SortedRecords;

/// Phrase scoring for one partition of source phrases. It merge-joins the occurrences with the
/// target phrase counts, which are sorted in the same order.
final class PartitionScorer {
  private static final int SOURCE_GIVEN_TARGET = 0;
  static final int LEXICAL_SOURCE_GIVEN_TARGET = 1;
  private static final int TARGET_GIVEN_SOURCE = 2;
  static final int LEXICAL_TARGET_GIVEN_SOURCE = 3;
  static final int SCORE_COUNT = 4;
  private static final Comparator<TableEntry> DIRECT_ALIGNMENT_ORDER =
      TableEntry.byCountAndAlignment(true);
  private static final Comparator<TableEntry> INVERSE_ALIGNMENT_ORDER =
      TableEntry.byCountAndAlignment(false);

  private final SortedRecords occurrences;
  private final SortedRecords targets;
  private final PhraseScorer.Estimator estimator;
  private final TableEntry scratch = new TableEntry(SCORE_COUNT);
  private int nextTarget;

  record Result(KeyedRecords.Batch batch, int maxSourceLength) implements Serializable {}

  PartitionScorer(
      ShufflePartition bySource, ShufflePartition targetCounts, PhraseScorer.Estimator estimator) {
    occurrences = new SortedRecords(bySource);
    targets = new SortedRecords(targetCounts);
    this.estimator = estimator;
  }

  Result score() {
    KeyedRecords.Batch batch = new KeyedRecords.Batch();
    ByteWriter record = new ByteWriter();
    int maxSourceLength = 0;
    for (int first = 0, end; first < occurrences.size(); first = end) {
      end = occurrences.findKeyEnd(first);
      ByteReader payload = occurrences.payload(first);
      scratch.read(payload);
      int[] words = TableEntry.readSource(payload);
      maxSourceLength = Math.max(maxSourceLength, words.length);
      TableEntry.writeSource(record.clear(), words, 0, words.length);
      PhraseCounts source = new PhraseCounts(end - first, occurrences.countSubkeys(first, end));
      record.putVarLong(source.count());
      for (int pair = first, next; pair < end; pair = next) {
        next = occurrences.findSubkeyEnd(pair);
        score(pair, next, source).write(record);
      }
      batch.add(occurrences.key(first), record);
    }
    return new Result(batch, maxSourceLength);
  }

  private TableEntry score(int first, int end, PhraseCounts source) {
    int count = end - first;
    PhraseCounts target = readTargetCounts(first, count);
    TableEntry entry =
        count == 1
            ? scratch.read(occurrences.payload(first))
            : selectMostFrequentAlignment(first, end);
    entry.scores[SOURCE_GIVEN_TARGET] =
        Math.log(estimator.estimateProbability(count, target, source));
    entry.scores[TARGET_GIVEN_SOURCE] =
        Math.log(estimator.estimateProbability(count, source, target));
    entry.targetCount = target.count();
    entry.pairCount = count;
    return entry;
  }

  private PhraseCounts readTargetCounts(int pair, int pairCount) {
    if (nextTarget == targets.size()
        || targets.key(nextTarget) != occurrences.key(pair)
        || targets.subkey(nextTarget) != occurrences.subkey(pair)) {
      return new PhraseCounts(pairCount, 1);
    }
    ByteReader counts = targets.payload(nextTarget++);
    return new PhraseCounts(counts.getVarLong(), counts.getVarLong());
  }

  /// A pair with several alignments takes its lexical weights from the most frequent, as in Moses.
  private TableEntry selectMostFrequentAlignment(int first, int end) {
    List<TableEntry> variants = new ArrayList<>();
    for (int occurrence = first; occurrence < end; occurrence++) {
      scratch.read(occurrences.payload(occurrence));
      int variant = 0;
      while (variant < variants.size() && !variants.get(variant).isSameVariant(scratch)) {
        variant++;
      }
      if (variant == variants.size()) {
        variants.add(new TableEntry(SCORE_COUNT).read(occurrences.payload(occurrence)));
      }
      variants.get(variant).pairCount++;
    }
    TableEntry best = Collections.max(variants, DIRECT_ALIGNMENT_ORDER);
    best.scores[LEXICAL_SOURCE_GIVEN_TARGET] =
        Collections.max(variants, INVERSE_ALIGNMENT_ORDER).scores[LEXICAL_SOURCE_GIVEN_TARGET];
    return best;
  }
}
