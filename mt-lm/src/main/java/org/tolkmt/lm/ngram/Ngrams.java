package org.tolkmt.lm.ngram;

import java.util.Arrays;
import java.util.List;
import org.tolkmt.core.Parallel;
import org.tolkmt.core.store.MappedInts;
import org.tolkmt.core.store.SpillFile;
import org.tolkmt.lm.ngram.Block.Column;

/// A complete back-off model in [Block]s, from which every file format is written.
///
/// Each n-gram has a global index, ordered by length, then by last word, then by context. This is
/// also the order of the n-grams as contexts, so an index is computed by counting, without a search
/// (Pibiri and Venturini 2019).
public final class Ngrams {
  public static final int MAX_ORDER = 100;

  private final ModelVocabulary vocabulary;
  private final float[] unigrams;
  private final List<Block> blocks;
  private final SpillFile spill;

  /// By order and word id, the index of the first n-gram that ends in that word, then an end
  /// sentinel.
  private final long[][] firstIndices;

  /// Assigns the n-gram indices. `unigrams` holds the log10 probability of each word id.
  public Ngrams(
      ModelVocabulary vocabulary,
      int order,
      float[] unigrams,
      List<Block> blocks,
      SpillFile spill,
      int threads) {
    this.vocabulary = vocabulary;
    this.unigrams = unigrams;
    this.blocks = blocks;
    this.spill = spill;
    firstIndices = new long[order + 1][vocabulary.size() + 1];
    Arrays.setAll(firstIndices[1], word -> word);
    List<int[]> lastWordCounts =
        Parallel.map(threads, order - 1, k -> assignRanks(blocks, k + 2, vocabulary.size()));
    for (int n = 2; n <= order; n++) {
      firstIndices[n][0] = firstIndices[n - 1][vocabulary.size()];
      for (int word = 0; word < vocabulary.size(); word++) {
        firstIndices[n][word + 1] = firstIndices[n][word] + lastWordCounts.get(n - 2)[word];
      }
    }
  }

  /// Writes the [Column#RANK] of level `n`, and returns the number of n-grams that end in each
  /// word.
  private static int[] assignRanks(List<Block> blocks, int n, int wordCount) {
    int[] lastWordCounts = new int[wordCount];
    for (Block block : blocks) {
      int[] ranks = block.getInts(n, Column.WORD);
      for (int i = 0; i < ranks.length; i++) {
        ranks[i] = lastWordCounts[ranks[i]]++;
      }
      block.put(n, Column.RANK, ranks);
    }
    return lastWordCounts;
  }

  public ModelVocabulary vocabulary() {
    return vocabulary;
  }

  public int order() {
    return firstIndices.length - 1;
  }

  public float[] unigrams() {
    return unigrams;
  }

  /// Returns the blocks, or an empty list if the order is 1.
  public List<Block> blocks() {
    return blocks;
  }

  public SpillFile spill() {
    return spill;
  }

  /// Returns the index of the first n-gram of order `n`.
  public long getFirstIndex(int n) {
    return firstIndices[n][0];
  }

  /// Returns the number of n-grams of order `n`.
  public int size(int n) {
    return Math.toIntExact(firstIndices[n][vocabulary.size()] - getFirstIndex(n));
  }

  /// Returns the index of an n-gram, given its [Column#WORD] and [Column#RANK].
  public long getIndex(int n, int word, int rank) {
    return firstIndices[n][word] + rank;
  }

  /// Returns the index of the first context in level `n` of `block`. The others are consecutive.
  public long getFirstContextIndex(Block block, int n) {
    return firstIndices[n - 1][block.firstWord()];
  }

  /// Returns, by n-gram index, the log10 back-off weights of the n-grams below the highest order.
  public MappedInts collectBackoffs(int threads) {
    MappedInts backoffs = spill.map(getFirstIndex(order()));
    Parallel.forEach(
        threads,
        blocks.size(),
        b -> {
          for (int n = 2; n <= order(); n++) {
            long index = getFirstContextIndex(blocks.get(b), n);
            for (int bits : blocks.get(b).getInts(n, Column.LOG10_BACKOFF)) {
              backoffs.set(index++, bits);
            }
          }
        });
    return backoffs;
  }
}
