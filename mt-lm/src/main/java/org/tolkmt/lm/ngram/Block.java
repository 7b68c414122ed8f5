package org.tolkmt.lm.ngram;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;
import org.tolkmt.core.store.SpillFile;

/// The n-grams whose context ends in a given range of word ids, stored by column on disk. A block
/// created in another process stays on the heap until [#spillTo] is called.
///
/// An n-gram and its suffix (without the first word) have contexts that end in the same word. So a
/// block holds everything that smoothing needs except the unigrams, and blocks are processed
/// independently, in parallel and in bounded memory.
///
/// Level n holds the n-grams of order n and their contexts. Contexts are sorted in suffix order
/// (last word first), and n-grams by context, then by word. Every n-gram below the highest order is
/// also a context, in the block of its own last word, even if it has no extension.
@SuppressWarnings("serial")
public final class Block implements Serializable {
  /// The columns before [#WORD] have one entry per context of a level, the others one per n-gram.
  public enum Column {
    /** The context's first word. */
    CONTEXT_FIRST_WORD,
    /// The index, in the level below, of the context without its first word.
    BACKOFF_CONTEXT,
    /// The index of the context's first n-gram. A final sentinel entry holds the n-gram count.
    FIRST_NGRAM,
    CONTEXT_COUNT,
    LOG10_BACKOFF,

    /** The n-gram's last word. */
    WORD,
    /// The index, in the level below, of the n-gram without its first word; for a bigram, the word
    /// id.
    SUFFIX,
    COUNT,
    /// The count used by smoothing: the continuation count or the raw count.
    ADJUSTED_COUNT,
    LOG10_PROBABILITY,
    /// The number of earlier n-grams of this order with the same last word, over all blocks.
    RANK
  }

  private interface ColumnStorage {
    int length();

    int[] copy();
  }

  private record OnDisk(SpillFile spill, SpillFile.Extent extent) implements ColumnStorage {
    @Override
    public int length() {
      return extent.length();
    }

    @Override
    public int[] copy() {
      return spill.readInts(extent);
    }
  }

  @SuppressWarnings("ArrayRecordComponent")
  private record OnHeap(int[] values) implements ColumnStorage, Serializable {
    @Override
    public int length() {
      return values.length;
    }

    @Override
    public int[] copy() {
      return values.clone();
    }
  }

  private transient @Nullable SpillFile spill;
  private final int firstWord;
  private final Map<Column, ColumnStorage[]> columns = new EnumMap<>(Column.class);

  /// Creates an empty block whose word range starts at `firstWord`. If `spill` is null, the columns
  /// are stored on the heap.
  public Block(@Nullable SpillFile spill, int firstWord, int order) {
    this.spill = spill;
    this.firstWord = firstWord;
    for (Column column : Column.values()) {
      columns.put(column, new ColumnStorage[order + 1]);
    }
  }

  /// Moves all heap columns to `file`, and returns this block.
  public Block spillTo(SpillFile file) {
    spill = file;
    columns.forEach((column, levels) -> {
      for (int n = 0; n < levels.length; n++) {
        if (levels[n] instanceof OnHeap stored) {
          put(n, column, stored.values);
        }
      }
    });
    return this;
  }

  int firstWord() {
    return firstWord;
  }

  public int contextCount(int n) {
    return getLevels(Column.CONTEXT_FIRST_WORD)[n].length();
  }

  public int ngramCount(int n) {
    return getLevels(Column.WORD)[n].length();
  }

  public int[] getInts(int n, Column column) {
    return getLevels(column)[n].copy();
  }

  public float[] getFloats(int n, Column column) {
    int[] bits = getInts(n, column);
    float[] values = new float[bits.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = Float.intBitsToFloat(bits[i]);
    }
    return values;
  }

  public void put(int n, Column column, int[] values) {
    getLevels(column)[n] =
        spill == null ? new OnHeap(values.clone()) : new OnDisk(spill, spill.append(values));
  }

  public void put(int n, Column column, float[] values) {
    int[] bits = new int[values.length];
    for (int i = 0; i < bits.length; i++) {
      bits[i] = Float.floatToRawIntBits(values[i]);
    }
    put(n, column, bits);
  }

  private ColumnStorage[] getLevels(Column column) {
    return requireNonNull(columns.get(column));
  }

  /// Calls `action` with the words, in text order, and the index of each context of level `n`. The
  /// array is reused.
  public void forEachContext(int n, ObjIntConsumer<int[]> action) {
    int[][] firstWords = new int[n + 1][];
    int[][] backoffContexts = new int[n + 1][];
    for (int level = 2; level <= n; level++) {
      firstWords[level] = getInts(level, Column.CONTEXT_FIRST_WORD);
      backoffContexts[level] = getInts(level, Column.BACKOFF_CONTEXT);
    }
    int[] words = new int[n - 1];
    for (int context = 0; context < firstWords[n].length; context++) {
      for (int level = n, c = context; level > 1; c = backoffContexts[level--][c]) {
        words[n - level] = firstWords[level][c];
      }
      action.accept(words, context);
    }
  }
}
