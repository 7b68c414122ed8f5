package org.tolkmt.align.model2;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PagedEntriesTest {
  private static final int ENTRY_COUNT = 20_000;

  private static PagedEntries createEntries(int firstWord) {
    PagedEntries entries = new PagedEntries();
    IntStream.range(firstWord, firstWord + ENTRY_COUNT).forEach(entries::addWord);
    return entries;
  }

  @Test
  void reusedPagesHaveZeroCountsAndOneOwner() {
    PagedEntries released = createEntries(0);
    IntStream.range(0, ENTRY_COUNT).forEach(index -> released.setCount(index, 0.5f));
    assertThat(released.getCount(ENTRY_COUNT - 1)).isEqualTo(0.5f);
    released.releasePages();
    released.releasePages();

    PagedEntries first = createEntries(1);
    PagedEntries second = createEntries(2);
    assertThat(IntStream.range(0, ENTRY_COUNT))
        .allMatch(index -> first.getWord(index) == index + 1 && first.getCount(index) == 0)
        .allMatch(index -> second.getWord(index) == index + 2);
  }
}
