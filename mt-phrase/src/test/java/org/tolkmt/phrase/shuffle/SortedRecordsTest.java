package org.tolkmt.phrase.shuffle;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tolkmt.core.store.ByteWriter;

class SortedRecordsTest {
  @TempDir Path directory;

  private record Row(long key, long subkey, long payload) {}

  @ParameterizedTest
  @CsvSource({"0, 1", "1, 1", "3000, 1", "3000, 2000000"})
  void spilledRecordsEqualAnInMemorySort(int rowCount, long estimatedCount) {
    Random random = new Random(1);
    long[] keys = random.longs(200).toArray();
    List<Row> rows =
        IntStream.range(0, rowCount)
            .mapToObj(i -> new Row(keys[random.nextInt(keys.length)], random.nextInt(-2, 3), i))
            .toList();
    Comparator<Row> order =
        Comparator.comparing(Row::key, Long::compareUnsigned).thenComparingLong(Row::subkey);

    List<Row> actual = new ArrayList<>();
    try (Shuffle shuffle = new Shuffle(directory, estimatedCount)) {
      List<HashPartitionWriter> writers = List.of(shuffle.newWriter(), shuffle.newWriter());
      for (Row row : rows) {
        writers
            .get(random.nextInt(2))
            .write(row.key(), row.subkey(), new ByteWriter().putVarLong(row.payload()));
      }
      assertThat(shuffle.seal()).isEqualTo(rowCount);
      for (int partition = 0; partition < shuffle.partitionCount(); partition++) {
        SortedRecords records = shuffle.read(partition);
        for (int i = 0; i < records.size(); i++) {
          actual.add(new Row(records.key(i), records.subkey(i), records.payload(i).getVarLong()));
        }
        assertGroupBoundaries(records, rows);
      }
    }
    assertThat(actual).isSortedAccordingTo(order);
    actual.sort(Comparator.comparingLong(Row::payload));
    assertThat(actual).isEqualTo(rows);
  }

  private static void assertGroupBoundaries(SortedRecords records, List<Row> rows) {
    for (int first = 0; first < records.size(); first = records.findKeyEnd(first)) {
      long key = records.key(first);
      List<Long> subkeys = rows.stream().filter(row -> row.key() == key).map(Row::subkey).toList();
      assertThat(records.findKeyEnd(first) - first).isEqualTo(subkeys.size());
      assertThat(records.countSubkeys(first, records.findKeyEnd(first)))
          .isEqualTo(subkeys.stream().distinct().count());
      assertThat(records.findSubkeyEnd(first) - first)
          .isEqualTo(Collections.frequency(subkeys, Collections.min(subkeys)));
    }
  }
}
