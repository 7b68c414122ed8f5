package org.tolkmt.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tolkmt.core.Parallel;
import org.tolkmt.core.corpus.EditDistance;
import org.tolkmt.core.io.LineReader;
import org.tolkmt.memory.Examples;
import org.tolkmt.memory.MemoryModel;
import org.tolkmt.memory.NearestExamples;
import org.tolkmt.pipeline.TranslationSystem;

/// Measures the lookup latency of a translation memory's index, and checks its matches against a
/// linear scan.
final class ExampleLookup {
  private static final int MAX_MATCH_COUNT = 20;

  private ExampleLookup() {}

  static void run(Path model, Path text) {
    try (TranslationSystem system = TranslationSystem.load(model)) {
      MemoryModel memory = (MemoryModel) system.browser().getModel();
      Examples examples = memory.examples();
      List<int[]> queries =
          LineReader.readAll(text, UTF_8).stream()
              .map(line ->
                  system.browser().prepareSource(line).stream()
                      .mapToInt(memory.source()::id)
                      .toArray())
              .filter(query -> query.length > 0)
              .toList();
      NearestExamples nearest = new NearestExamples(examples);
      long[] nanos = new long[queries.size()];
      List<List<Float>> found = new ArrayList<>();
      for (int k = 0; k < nanos.length; k++) {
        long start = System.nanoTime();
        List<NearestExamples.Match> matches = nearest.findMatches(queries.get(k), MAX_MATCH_COUNT);
        nanos[k] = System.nanoTime() - start;
        found.add(selectAboveThreshold(matches.stream().map(NearestExamples.Match::similarity)));
      }
      Arrays.sort(nanos);
      List<int[]> all = IntStream.range(0, examples.size()).mapToObj(examples::getSource).toList();
      List<List<Float>> scanned =
          Parallel.map(
              Runtime.getRuntime().availableProcessors(),
              queries.size(),
              k -> scan(queries.get(k), all));
      ProcessTimer.printHeader(
          "Examples",
          "Look-ups",
          "Median",
          "95th percentile",
          "With a match of 70%",
          "Unlike the full scan");
      ProcessTimer.printRow(
          "%d | %d | %.1f ms | %.1f ms | %d | %d",
          examples.size(),
          nanos.length,
          nanos[nanos.length / 2] / 1e6,
          nanos[nanos.length * 95 / 100] / 1e6,
          scanned.stream().filter(matches -> !matches.isEmpty()).count(),
          IntStream.range(0, found.size())
              .filter(k -> !found.get(k).equals(scanned.get(k)))
              .count());
    }
  }

  /// Scans all `examples`, except those whose length ratio to `query` is below the similarity
  /// threshold of 0.7.
  private static List<Float> scan(int[] query, List<int[]> examples) {
    return selectAboveThreshold(
        examples.stream()
            .filter(example ->
                10 * Math.min(example.length, query.length)
                    >= 7 * Math.max(example.length, query.length))
            .map(example -> EditDistance.computeSimilarity(query, example)));
  }

  private static List<Float> selectAboveThreshold(Stream<Float> similarities) {
    return similarities
        .filter(similarity -> similarity >= NearestExamples.EXACT_SIMILARITY_THRESHOLD)
        .sorted(Comparator.reverseOrder())
        .limit(MAX_MATCH_COUNT)
        .toList();
  }
}
