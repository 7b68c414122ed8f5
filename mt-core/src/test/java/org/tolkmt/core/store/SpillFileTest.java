package org.tolkmt.core.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tolkmt.api.TolkException;
import org.tolkmt.core.Parallel;

class SpillFileTest {
  @TempDir Path directory;

  @Test
  void aMappingEndsWithItsFileOrWithTheGivenArena() {
    try (Arena arena = Arena.ofShared()) {
      MappedInts owned;
      MappedInts retained;
      try (SpillFile spill = new SpillFile(directory)) {
        owned = spill.map(1);
        retained = spill.map(1, arena);
        retained.set(0, 7);
      }
      assertThatThrownBy(() -> owned.get(0)).isInstanceOf(IllegalStateException.class);
      assertThat(retained.get(0)).isEqualTo(7);
    }
  }

  @Test
  void concurrentAppendsRoundTripAtAnyLengthAndLeaveNoFile() {
    // The I/O buffer holds 32,768 ints.
    int[] lengths = {0, 1, 7, 32_767, 32_768, 32_769, 70_001};
    try (SpillFile spill = new SpillFile(directory)) {
      List<int[]> arrays =
          Arrays.stream(lengths).mapToObj(size -> new Random(size).ints(size).toArray()).toList();
      List<SpillFile.Extent> extents =
          Parallel.map(4, arrays.size(), index -> spill.append(arrays.get(index)));
      for (int i = arrays.size() - 1; i >= 0; i--) {
        assertThat(spill.readInts(extents.get(i))).isEqualTo(arrays.get(i));
      }
    }
    assertThat(directory).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4})
  void aMappedArrayIsZeroedAndDoesNotOverlapItsNeighbors(int prefixLength) {
    byte[] bytes = {1, 2, 3, 4};
    int size = 40_000;
    try (SpillFile spill = new SpillFile(directory)) {
      SpillFile.Extent before = spill.append(bytes, prefixLength);
      MappedInts mapped = spill.map(size);
      SpillFile.Extent after = spill.append(bytes, bytes.length);
      assertThat(IntStream.range(0, size).map(mapped::get).distinct().toArray()).containsExactly(0);

      int[] expected = new Random(1).ints(size).toArray();
      mapped.set(0, expected);
      assertThat(IntStream.range(0, size).map(mapped::get).toArray()).isEqualTo(expected);
      assertThat(spill.readBytes(before)).isEqualTo(Arrays.copyOf(bytes, prefixLength));
      assertThat(spill.readBytes(after)).isEqualTo(bytes);
    }
  }

  @Test
  void aMissingDirectoryIsNamed() {
    assertThatThrownBy(() -> new SpillFile(directory.resolve("missing")))
        .isInstanceOf(TolkException.class)
        .hasMessageContaining("missing");
  }
}
