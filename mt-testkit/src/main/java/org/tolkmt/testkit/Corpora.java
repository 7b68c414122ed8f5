package org.tolkmt.testkit;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tolkmt.api.CountOfCounts;
import org.tolkmt.api.align.AlignedCorpus;
import org.tolkmt.api.align.Link;
import org.tolkmt.api.text.Corpus;
import org.tolkmt.core.corpus.EncodedCorpus;
import org.tolkmt.core.corpus.WhiteSpace;

/// Small synthetic corpora for tests.
public final class Corpora {
  private static final AlignedCorpus ALIGNED = createWordForWordCorpus();

  private Corpora() {}

  /// Returns 200 sentence pairs in which the source word `sN` translates to `tN`, and the first two
  /// words are swapped.
  public static AlignedCorpus getAlignedCorpus() {
    return ALIGNED;
  }

  private static AlignedCorpus createWordForWordCorpus() {
    Corpus source = of(generateLines(new Random(1), 200, "s", 40, 8));
    IntFunction<int[]> permutation =
        pair ->
            IntStream.range(0, source.length(pair))
                .map(i -> i < 2 && source.length(pair) > 1 ? 1 - i : i)
                .toArray();
    Corpus target =
        EncodedCorpus.of(
            IntStream.range(0, source.size())
                .mapToObj(pair ->
                    Arrays.stream(permutation.apply(pair))
                        .mapToObj(i -> source.words(pair).get(i).replace('s', 't'))
                        .toList())
                .toList());
    return new AlignedCorpus(
        source,
        target,
        pair ->
            Arrays.stream(permutation.apply(pair))
                .map(j -> Link.of(permutation.apply(pair)[j], j))
                .toArray());
  }

  /// Returns random links in ascending order, on average one per source word.
  static int[] generateLinks(Random random, int sourceLength, int targetLength) {
    return IntStream.range(0, sourceLength * targetLength)
        .filter(cell -> random.nextInt(targetLength) == 0)
        .map(cell -> Link.of(cell / targetLength, cell % targetLength))
        .toArray();
  }

  /// Returns arrays of counts: one Zipfian, and degenerate ones as in tiny corpora.
  static List<int[]> createCountSamples() {
    return List.of(
        IntStream.rangeClosed(1, 300).map(rank -> 300 / rank).toArray(),
        new int[] {1},
        new int[] {1, 1, 1},
        new int[] {2, 2, 7},
        new int[] {1_000_000, 50});
  }

  static CountOfCounts toCountOfCounts(int[] counts) {
    CountOfCounts countOfCounts = new CountOfCounts();
    Arrays.stream(counts).filter(count -> count > 0).forEach(countOfCounts::add);
    return countOfCounts;
  }

  /// Encodes `lines`, whose tokens are separated by white space.
  public static EncodedCorpus of(List<String> lines) {
    return EncodedCorpus.of(lines.stream().map(WhiteSpace::split).toList());
  }

  /// Returns 1 to `maxLength` words, each `prefix` followed by a number below `vocabularySize`. Low
  /// numbers are more frequent.
  public static String generateLine(
      Random random, String prefix, int vocabularySize, int maxLength) {
    StringJoiner line = new StringJoiner(" ");
    for (int remaining = 1 + random.nextInt(maxLength); remaining > 0; remaining--) {
      line.add(prefix + random.nextInt(1 + random.nextInt(vocabularySize)));
    }
    return line.toString();
  }

  /// Returns `count` results of [#generateLine].
  public static List<String> generateLines(
      Random random, int count, String prefix, int vocabularySize, int maxLength) {
    return Stream.generate(() -> generateLine(random, prefix, vocabularySize, maxLength))
        .limit(count)
        .toList();
  }
}
