package org.tolkmt.lm.ngram;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import org.tolkmt.lm.ngram.Block.Column;

/// Sorts [Windows] into the levels of a [Block], adding one context word per level. The windows of
/// a context form a contiguous run, and sorting it by the preceding word splits it into the runs of
/// the longer contexts. Windows are first sorted by predicted word and every sort is stable, so the
/// windows of each n-gram are also contiguous.
public final class BlockSorter {
  private static final int DIGIT_BITS = 9;
  private static final int RADIX_SORT_THRESHOLD = 160;

  private final Windows windows;
  private final Block block;

  /// The windows in their current order, each packed as `sortKey << 32 | windowIndex`.
  private final long[] sorted;

  private final long[] buffer;
  private final int[] digitStarts = new int[1 << DIGIT_BITS];

  /// The start and end index of the run of each context of the current level.
  private IntArrayList runs;

  private int n = 1;

  /// Receives the context index and the n-gram index of a window at the current level.
  @FunctionalInterface
  public interface Visitor {
    /// `ngram` is negative for a context-only window.
    void visit(int window, int context, int ngram);
  }

  public BlockSorter(Windows windows, Block block) {
    this.windows = windows;
    this.block = block;
    sorted = new long[windows.size()];
    buffer = new long[windows.size()];

    for (int window = 0; window < sorted.length; window++) {
      sorted[window] = window;
    }
    sort(0, sorted.length, 0);
    runs = IntArrayList.of(0, sorted.length);
  }

  /// Adds the next level's contexts and n-grams to the block, and returns its suffix column.
  public int[] addLevel() {
    n++;
    Level level = new Level();
    for (int backoffContext = 0; backoffContext < runs.size() / 2; backoffContext++) {
      int end = runs.getInt(2 * backoffContext + 1);
      int index = runs.getInt(2 * backoffContext);
      sort(index, end, n - 1);
      while (index < end) {
        int first = index;
        while (index < end && getKey(index) == getKey(first)) {
          index++;
        }
        if (getKey(first) != Windows.NONE) {
          level.addContext(getKey(first) - 1, backoffContext, first, index);
        }
      }
    }
    runs = level.runs;
    return level.store();
  }

  /// Visits the windows that are long enough for the current level.
  public void forEachWindow(Visitor visitor) {
    for (int context = 0; context < runs.size() / 2; context++) {
      for (int index = runs.getInt(2 * context); index < runs.getInt(2 * context + 1); index++) {
        visitor.visit((int) sorted[index], context, windows.ngram((int) sorted[index]));
      }
    }
  }

  private int getKey(int index) {
    return (int) (sorted[index] >>> 32);
  }

  /// Stably sorts the range `[from, to)` by the cells at `depth`, which become the sort keys.
  private void sort(int from, int to, int depth) {
    int keyBits = 0;
    for (int index = from; index < to; index++) {
      int key = windows.cell((int) sorted[index], depth);
      sorted[index] = (long) key << 32 | (int) sorted[index];
      keyBits |= key;
    }
    if (to - from >= RADIX_SORT_THRESHOLD) {
      for (int shift = 0; shift < Integer.SIZE && keyBits >>> shift != 0; shift += DIGIT_BITS) {
        sortByDigit(from, to, 32 + shift);
      }
      return;
    }
    for (int index = from + 1; index < to; index++) {
      long entry = sorted[index];
      int hole = index;
      for (; hole > from && getKey(hole - 1) > entry >>> 32; hole--) {
        sorted[hole] = sorted[hole - 1];
      }
      sorted[hole] = entry;
    }
  }

  private void sortByDigit(int from, int to, int shift) {
    int mask = digitStarts.length - 1;
    Arrays.fill(digitStarts, 0);
    for (int index = from; index < to; index++) {
      digitStarts[(int) (sorted[index] >>> shift) & mask]++;
    }
    for (int digit = 0, start = 0; digit <= mask; digit++) {
      int count = digitStarts[digit];
      digitStarts[digit] = start;
      start += count;
    }
    for (int index = from; index < to; index++) {
      buffer[digitStarts[(int) (sorted[index] >>> shift) & mask]++] = sorted[index];
    }
    System.arraycopy(buffer, 0, sorted, from, to - from);
  }

  /// The columns of the level under construction.
  private final class Level {
    final IntArrayList runs = new IntArrayList();
    private final IntArrayList firstWords = new IntArrayList();
    private final IntArrayList backoffContexts = new IntArrayList();
    private final IntArrayList firstNgrams = IntArrayList.of(0);
    private final IntArrayList words = new IntArrayList();
    private final IntArrayList suffixes = new IntArrayList();

    void addContext(int firstWord, int backoffContext, int from, int to) {
      runs.add(from);
      runs.add(to);
      firstWords.add(firstWord);
      backoffContexts.add(backoffContext);
      // Within a context, two windows have the same word iff they have the same lower-order n-gram.
      int previous = -1;
      for (int index = from; index < to; index++) {
        int window = (int) sorted[index];
        int suffix = windows.ngram(window);
        if (suffix != previous) {
          words.add(windows.cell(window, 0) - 1);
          suffixes.add(suffix);
          previous = suffix;
        }
        windows.setNgram(window, suffix < 0 ? suffix : words.size() - 1);
      }
      firstNgrams.add(words.size());
    }

    int[] store() {
      int[] suffix = suffixes.toIntArray();
      block.put(n, Column.CONTEXT_FIRST_WORD, firstWords.toIntArray());
      block.put(n, Column.BACKOFF_CONTEXT, backoffContexts.toIntArray());
      block.put(n, Column.FIRST_NGRAM, firstNgrams.toIntArray());
      block.put(n, Column.WORD, words.toIntArray());
      block.put(n, Column.SUFFIX, suffix);
      return suffix;
    }
  }
}
