package org.tolkmt.phrase.table;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Iterator;
import org.tolkmt.api.Context;
import org.tolkmt.api.align.AlignedCorpus;
import org.tolkmt.api.align.Link;
import org.tolkmt.api.align.SentencePair;
import org.tolkmt.api.work.Parts;
import org.tolkmt.core.Shards;
import org.tolkmt.core.Workers;

/// Lexical weighting of phrase pairs (Koehn, Och and Marcu 2003).
///
/// lex(e|f) is the product, over target words, of the mean w(e|f) over the word's links, or of
/// w(e|NULL) if it is unaligned. A consistent pair contains all links of its words, so a word's
/// factor is the same in every pair of a sentence, and is computed once.
@SuppressWarnings("serial")
final class LexicalWeights implements Serializable {
  private static final int NULL = 0;

  /// Keyed by [#packKey]. Word ids are stored plus 1, which reserves 0 for NULL.
  private final Long2IntOpenHashMap linkCounts = new Long2IntOpenHashMap();

  private final long[] sourceTotals;
  private final long[] targetTotals;

  private LexicalWeights(AlignedCorpus corpus) {
    sourceTotals = new long[corpus.source().vocabulary().size() + 1];
    targetTotals = new long[corpus.target().vocabulary().size() + 1];
  }

  static LexicalWeights of(AlignedCorpus corpus, Context context) {
    Shards shards = Extraction.createShards(corpus);
    LexicalWeights all = new LexicalWeights(corpus);
    try (Parts<Integer> parts = Workers.createIndexParts(shards.getCount(), context)) {
      parts.sweep("", shardIds -> countLinks(corpus, shards, shardIds), all::add);
    }
    return all;
  }

  private static Long2IntOpenHashMap countLinks(
      AlignedCorpus corpus, Shards shards, Iterator<Integer> shardIds) {
    Long2IntOpenHashMap counts = new Long2IntOpenHashMap();
    shardIds.forEachRemaining(shard -> {
      for (int index = shards.getStart(shard); index < shards.getEnd(shard); index++) {
        SentencePair pair = corpus.get(index);
        forEachLink(
            pair,
            (i, j) ->
                counts.addTo(packKey(getWordId(pair.source(), i), getWordId(pair.target(), j)), 1));
      }
    });
    return counts;
  }

  private void add(Long2IntOpenHashMap counts) {
    // Keys arrive in hash order, which causes clustering in an undersized table.
    linkCounts.ensureCapacity(linkCounts.size() + counts.size());
    counts
        .long2IntEntrySet()
        .fastForEach(link -> {
          linkCounts.addTo(link.getLongKey(), link.getIntValue());
          sourceTotals[(int) (link.getLongKey() >>> 32)] += link.getIntValue();
          targetTotals[(int) link.getLongKey()] += link.getIntValue();
        });
  }

  /** The natural logarithm of each word's factor, in one sentence pair. */
  final class Factors {
    private final WordFactors source;
    private final WordFactors target;

    Factors(SentencePair pair) {
      source = new WordFactors(pair.source().length);
      target = new WordFactors(pair.target().length);
      forEachLink(
          pair,
          (i, j) -> {
            int f = getWordId(pair.source(), i);
            int e = getWordId(pair.target(), j);
            double count = linkCounts.get(packKey(f, e));
            source.add(i, roundProbability(count / targetTotals[e]));
            target.add(j, roundProbability(count / sourceTotals[f]));
          });
      source.takeLogsOfMeans();
      target.takeLogsOfMeans();
    }

    /** ln lex(f|e) of any pair with this source span. */
    double sourceGivenTarget(int start, int end) {
      return source.sum(start, end);
    }

    /** ln lex(e|f) of any pair with this target span. */
    double targetGivenSource(int start, int end) {
      return target.sum(start, end);
    }
  }

  private static final class WordFactors {
    private final double[] values;
    private final int[] linkCounts;

    WordFactors(int length) {
      values = new double[length];
      linkCounts = new int[length];
    }

    void add(int position, double probability) {
      if (position >= 0) {
        values[position] += probability;
        linkCounts[position]++;
      }
    }

    void takeLogsOfMeans() {
      Arrays.setAll(values, position -> Math.log(values[position] / linkCounts[position]));
    }

    double sum(int start, int end) {
      double sum = 0;
      for (int position = start; position < end; position++) {
        sum += values[position];
      }
      return Math.max(sum, MosesLine.MIN_SCORE);
    }
  }

  @FunctionalInterface
  private interface LinkVisitor {
    void visit(int sourcePosition, int targetPosition);
  }

  /// Visits every link, and aligns each unaligned word to position −1, which denotes NULL.
  private static void forEachLink(SentencePair pair, LinkVisitor visitor) {
    boolean[] sourceAligned = new boolean[pair.source().length];
    boolean[] targetAligned = new boolean[pair.target().length];
    for (int link : pair.links()) {
      visitor.visit(Link.source(link), Link.target(link));
      sourceAligned[Link.source(link)] = true;
      targetAligned[Link.target(link)] = true;
    }
    for (int i = 0; i < sourceAligned.length; i++) {
      if (!sourceAligned[i]) {
        visitor.visit(i, -1);
      }
    }
    for (int j = 0; j < targetAligned.length; j++) {
      if (!targetAligned[j]) {
        visitor.visit(-1, j);
      }
    }
  }

  /// Rounds to seven decimals, to match Moses' lexical tables exactly, but never to 0.
  private static double roundProbability(double probability) {
    return probability < 1e-7 ? probability : Math.rint(probability * 1e7) / 1e7;
  }

  private static int getWordId(int[] sentence, int position) {
    return position < 0 ? NULL : sentence[position] + 1;
  }

  private static long packKey(int f, int e) {
    return (long) f << 32 | e;
  }
}
