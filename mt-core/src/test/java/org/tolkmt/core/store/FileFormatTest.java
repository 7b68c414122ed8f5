package org.tolkmt.core.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tolkmt.api.TolkException;

class FileFormatTest {
  private static final FileFormat FORMAT = new FileFormat("sample", 1);
  private static final int[] INTS = new Random(1).ints(100_000).toArray();

  @TempDir Path directory;

  private Path write(FileFormat format) {
    Path file = directory.resolve("sample.bin");
    try (SectionWriter out = format.create(file)) {
      out.putBytes(new byte[] {1, 2, 3}, 0, 3)
          .endSection()
          .putInts(INTS)
          .endSection()
          .putLong(-7)
          .endSection()
          .finish();
    }
    return file;
  }

  private static void readAll(Path file) {
    SectionFile sections = FORMAT.open(file, Arena.ofAuto());
    assertThat(sections.getSection(0).getBytes(0, 3)).containsExactly(1, 2, 3);
    assertThat(Arrays.equals(sections.getSection(1).toInts(), INTS)).isTrue();
    assertThat(sections.getSection(2).getLong(0)).isEqualTo(-7);
  }

  @Test
  void detectsAFlippedBitAtAnyOffset() throws IOException {
    Path file = write(FORMAT);
    readAll(file);
    byte[] original = Files.readAllBytes(file);
    for (int offset :
        IntStream.concat(
                IntStream.of(0, 9, 33, 41, 255, original.length - 1),
                new Random(2).ints(30, 0, original.length))
            .toArray()) {
      byte[] corrupt = original.clone();
      corrupt[offset] ^= 4;
      Path copy = Files.write(directory.resolve("bad" + offset), corrupt);
      assertThatThrownBy(() -> readAll(copy))
          .isInstanceOf(TolkException.class)
          .hasMessageContaining("bad" + offset);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 100, 5000})
  void rejectsATruncatedFile(int length) throws IOException {
    Path truncated =
        Files.write(
            directory.resolve("truncated.bin"),
            Arrays.copyOf(Files.readAllBytes(write(FORMAT)), length));
    assertThatThrownBy(() -> FORMAT.open(truncated, Arena.ofAuto()))
        .hasMessageContainingAll("truncated.bin", "corrupt or truncated");
  }

  @Test
  void sectionsThrowOnceTheirArenaIsClosed() {
    Section ints;
    try (Arena arena = new ResourceArena()) {
      ints = FORMAT.open(write(FORMAT), arena).getSection(1);
      assertThat(ints.getInt(0)).isEqualTo(INTS[0]);
    }
    assertThatThrownBy(() -> ints.getInt(0)).isInstanceOf(IllegalStateException.class);
    assertThatThrownBy(() -> ints.getInt(INTS.length - 1))
        .isInstanceOf(IllegalStateException.class);
    assertThatThrownBy(ints::toBytes).isInstanceOf(IllegalStateException.class);
  }

  @Test
  void aMissingSectionIsReportedWithItsFile() {
    SectionFile sections = FORMAT.open(write(FORMAT), Arena.ofAuto());
    assertThatThrownBy(() -> sections.getSection(4))
        .isInstanceOf(TolkException.class)
        .hasMessageContaining("sample.bin");
  }

  @Test
  void anotherKindOrVersionIsNamed() {
    Path file = write(new FileFormat("sample", 2));
    assertThatThrownBy(() -> FORMAT.open(file, Arena.ofAuto()))
        .hasMessageContainingAll("version 2", "upgrade");
    assertThatThrownBy(() -> new FileFormat("vocabulary", 2).open(file, Arena.ofAuto()))
        .hasMessageContaining("a sample file, where a vocabulary");
  }
}
