package org.tolkmt.align.model2;

import java.io.Serializable;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/// A list of (source word, count) entries in fixed-size pages. A list takes the pages that another
/// has released, so the second alignment direction reuses the memory of the first.
@SuppressWarnings("serial")
final class PagedEntries implements Serializable {
  private static final int PAGE_SHIFT = 12;
  private static final int PAGE_MASK = (1 << PAGE_SHIFT) - 1;

  /// Weak, so that the garbage collector can reclaim pages that no list needs.
  private static final Queue<WeakReference<int[]>> FREE_PAGES = new ConcurrentLinkedQueue<>();

  /// An entry takes two elements: the word, then the bits of the count.
  private int[][] pages = new int[1][];

  private int size;

  int size() {
    return size;
  }

  /// Appends an entry with a count of 0.
  void addWord(int word) {
    int pageIndex = size >>> PAGE_SHIFT;
    if (pageIndex == pages.length) {
      pages = Arrays.copyOf(pages, 2 * pages.length);
    }
    if ((size & PAGE_MASK) == 0) {
      pages[pageIndex] = acquirePage();
    }
    pages[pageIndex][2 * (size & PAGE_MASK)] = word;
    setCount(size, 0);
    size = Math.incrementExact(size);
  }

  int getWord(int index) {
    return pages[index >>> PAGE_SHIFT][2 * (index & PAGE_MASK)];
  }

  float getCount(int index) {
    return Float.intBitsToFloat(pages[index >>> PAGE_SHIFT][2 * (index & PAGE_MASK) + 1]);
  }

  void setCount(int index, float count) {
    pages[index >>> PAGE_SHIFT][2 * (index & PAGE_MASK) + 1] = Float.floatToRawIntBits(count);
  }

  /// Empties the list, and offers its pages to other lists.
  void releasePages() {
    for (int[] page : pages) {
      if (page != null) {
        FREE_PAGES.add(new WeakReference<>(page));
      }
    }
    pages = new int[1][];
    size = 0;
  }

  private static int[] acquirePage() {
    for (WeakReference<int[]> free = FREE_PAGES.poll(); free != null; free = FREE_PAGES.poll()) {
      int[] page = free.get();
      if (page != null) {
        return page;
      }
    }
    return new int[2 << PAGE_SHIFT];
  }
}
