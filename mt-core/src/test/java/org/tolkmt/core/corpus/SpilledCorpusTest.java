package org.tolkmt.core.corpus;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tolkmt.api.Context;
import org.tolkmt.api.work.Cluster;
import org.tolkmt.api.work.Parts;
import org.tolkmt.core.Plugins;
import org.tolkmt.core.io.LineCollector;
import org.tolkmt.core.store.FileFormat;
import org.tolkmt.core.store.SectionWriter;

/** Rows and lines are the same on the heap and, with a cluster, on disk. */
class SpilledCorpusTest {
  private static final FileFormat FORMAT = new FileFormat("rows", 1);

  @TempDir Path directory;

  /** Enables spilling, and runs no tasks. */
  private record ScratchCluster(Path getScratchDirectory) implements Cluster {
    @Override
    public <T> Parts<T> scatter(Iterator<T> parts, int perTask, Context context) {
      throw new UnsupportedOperationException();
    }

    @Override
    public int getTaskCount() {
      return 1;
    }

    @Override
    public Path fetch(String address) {
      throw new UnsupportedOperationException();
    }

    @Override
    public void uploadChanges() {}

    @Override
    public void close() {}
  }

  private Context createContext(boolean spills) {
    Context context = Plugins.defaultContext().withThreads(3);
    return spills ? context.withCluster(new ScratchCluster(directory)) : context;
  }

  private static int[][] createRows(int rowCount) {
    Random random = new Random(rowCount);
    return Stream.generate(() -> random.ints(random.nextInt(4)).toArray())
        .limit(rowCount)
        .toArray(int[][]::new);
  }

  private static int[][] toArrays(IntRows rows) {
    return IntStream.range(0, rows.size()).mapToObj(rows::getRow).toArray(int[][]::new);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, IntRows.SHARD_ROWS, 2 * IntRows.SHARD_ROWS + 1})
  void rowsAndTheirFilesAreEqual(int rowCount) {
    int[][] expected = createRows(rowCount);
    for (boolean spills : List.of(false, true)) {
      IntRows rows = IntRows.of(rowCount, createContext(spills), row -> expected[row]);
      assertThat(rows).isInstanceOf(spills ? MappedRows.class : HeapRows.class);
      assertThat(toArrays(rows)).isDeepEqualTo(expected);
      assertThat(IntStream.range(0, rows.getStart(rowCount)).map(rows::getValue).toArray())
          .isEqualTo(Arrays.stream(expected).flatMapToInt(Arrays::stream).toArray());

      Path file = directory.resolve("spills-" + spills);
      try (SectionWriter out = FORMAT.create(file)) {
        rows.write(out);
        out.finish();
      }
      assertThat(
              toArrays(IntRows.read(FORMAT.open(file, Arena.ofAuto()), 0, createContext(!spills))))
          .isDeepEqualTo(expected);
    }
    assertThat(directory.resolve("spills-true"))
        .hasSameBinaryContentAs(directory.resolve("spills-false"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theCollectorTransformsEachValueOnce(boolean spills) {
    int[][] rows = {{1, 2}, {}, {3}, {4, 5}};
    RowCollector collector = new RowCollector(createContext(spills));
    collector.add(HeapRows.of(0, 2, row -> rows[row]));
    collector.add(HeapRows.of(2, 2, row -> rows[row]));
    collector.add(HeapRows.of(2, 4, row -> rows[row]));
    assertThat(toArrays(collector.finish(values -> Arrays.setAll(values, i -> 10 * values[i]))))
        .isDeepEqualTo(new int[][] {{10, 20}, {}, {30}, {40, 50}});
  }

  @ParameterizedTest
  @CsvSource({"false, 700", "true, 0", "true, 256", "true, 700"})
  void linesAreEqual(boolean spills, int lineCount) {
    List<String> expected =
        IntStream.range(0, lineCount).mapToObj(i -> i % 3 == 0 ? "" : "größe 猫 " + i).toList();
    LineCollector collector = new LineCollector(createContext(spills));
    expected.forEach(collector::add);
    assertThat(collector.finish()).containsExactlyElementsOf(expected);
  }
}
