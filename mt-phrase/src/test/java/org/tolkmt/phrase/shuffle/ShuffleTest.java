package org.tolkmt.phrase.shuffle;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tolkmt.core.Parallel;
import org.tolkmt.core.corpus.PhraseHash;
import org.tolkmt.core.store.ByteWriter;
import org.tolkmt.core.store.FileFormat;
import org.tolkmt.core.store.KeyedRecords;
import org.tolkmt.core.store.SectionWriter;

class ShuffleTest {
  private static final FileFormat FORMAT = new FileFormat("sums", 1);

  @TempDir Path directory;

  private Path sumByKey(long[] keys, int threads, long expectedRecords) {
    Path file = directory.resolve("sums" + threads);
    try (Shuffle shuffle = new Shuffle(directory, expectedRecords);
        SectionWriter out = FORMAT.create(file)) {
      Parallel.forEachWith(
          threads,
          keys.length,
          () -> {
            HashPartitionWriter writer = shuffle.newWriter();
            return i -> writer.write(keys[i], i % 3, new ByteWriter().putVarLong(i));
          });
      shuffle.writeTable(
          out,
          threads,
          partition -> {
            SortedRecords records = shuffle.read(partition);
            KeyedRecords.Batch batch = new KeyedRecords.Batch();
            for (int first = 0; first < records.size(); first = records.findKeyEnd(first)) {
              long sum =
                  IntStream.range(first, records.findKeyEnd(first))
                      .mapToLong(i -> records.payload(i).getVarLong())
                      .sum();
              batch.add(records.key(first), new ByteWriter().putVarLong(sum));
            }
            return batch;
          });
      out.finish();
    }
    return file;
  }

  @Test
  void matchesHashMapForAnyThreadAndPartitionCount() {
    long[] keys =
        new Random(1).longs(200_000, 0, 50_000).map(key -> PhraseHash.extend(0, key)).toArray();
    Map<Long, Long> expected = new HashMap<>();
    IntStream.range(0, keys.length).forEach(i -> expected.merge(keys[i], (long) i, Long::sum));

    Path file = sumByKey(keys, 1, 1);
    KeyedRecords table = new KeyedRecords(FORMAT.open(file, Arena.ofAuto()), 0);
    expected.forEach((key, sum) -> assertThat(table.find(key).getVarLong()).isEqualTo(sum));
    assertThat(table.find(PhraseHash.extend(0, 50_000))).isNull();
    List<byte[]> all = new ArrayList<>();
    IntStream.range(0, table.getPartCount()).forEach(part -> table.forEach(part, all::add));
    assertThat(all).hasSize(expected.size());
    assertThat(sumByKey(keys, 4, 10_000_000)).hasSameBinaryContentAs(file);
    assertThat(directory.toFile().list()).containsExactlyInAnyOrder("sums1", "sums4");
  }
}
