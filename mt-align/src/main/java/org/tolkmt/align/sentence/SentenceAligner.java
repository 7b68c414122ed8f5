package org.tolkmt.align.sentence;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.tolkmt.core.Parallel;
import org.tolkmt.core.corpus.WhiteSpace;

/// Aligns sentences by length (Gale and Church 1993), then by cognates, and then also by a
/// dictionary induced from its own alignment. It needs no external data.
public final class SentenceAligner {
  private static final int DICTIONARY_ROUNDS = 2;

  /// The log prior of an unaligned line at a document boundary. It is high because such lines occur
  /// in runs, and higher under the hypothesis that one document has extra text.
  private static final double BOUNDARY_LOG_PRIOR = -2;

  private static final double EXTRA_TEXT_BOUNDARY_LOG_PRIOR = -0.5;

  /// The score margin that the extra-text hypothesis must win by, so that a few lines do not
  /// trigger it.
  private static final double EXTRA_TEXT_MARGIN = 10;

  private record ScoredPath(List<Bead> beads, double score) {}

  private SentenceAligner() {}

  /// Returns beads that cover every line of both documents once, in order. A blank line forms its
  /// own bead, unless it lies between two sentences of one bead.
  public static List<Bead> align(List<String> source, List<String> target) {
    return align(source, target, 1);
  }

  /// Like [#align(List, List)], using `min(threads, 2)` threads.
  public static List<Bead> align(List<String> source, List<String> target, int threads) {
    int[] sourceLines = findNonBlankLines(source);
    int[] targetLines = findNonBlankLines(target);
    List<Bead> beads = new ArrayList<>();
    Bead last = new Bead(0, 0, 0, 0);
    for (Bead bead :
        alignSentences(
            selectLines(source, sourceLines), selectLines(target, targetLines), threads)) {
      int sourceStart =
          bead.getSourceSize() == 0 ? last.sourceEnd() : sourceLines[bead.sourceStart()];
      int targetStart =
          bead.getTargetSize() == 0 ? last.targetEnd() : targetLines[bead.targetStart()];
      addBlankLineBeads(last, sourceStart, targetStart, beads);
      last =
          new Bead(
              sourceStart,
              bead.getSourceSize() == 0 ? sourceStart : sourceLines[bead.sourceEnd() - 1] + 1,
              targetStart,
              bead.getTargetSize() == 0 ? targetStart : targetLines[bead.targetEnd() - 1] + 1);
      beads.add(last);
    }
    addBlankLineBeads(last, source.size(), target.size(), beads);
    return beads;
  }

  private static int[] findNonBlankLines(List<String> lines) {
    return IntStream.range(0, lines.size())
        .filter(line -> !lines.get(line).codePoints().allMatch(WhiteSpace::isUnicodeSpace))
        .toArray();
  }

  private static List<String> selectLines(List<String> lines, int[] indices) {
    return Arrays.stream(indices).mapToObj(lines::get).toList();
  }

  private static void addBlankLineBeads(Bead last, int sourceEnd, int targetEnd, List<Bead> beads) {
    IntStream.range(last.sourceEnd(), sourceEnd)
        .forEach(i -> beads.add(new Bead(i, i + 1, last.targetEnd(), last.targetEnd())));
    IntStream.range(last.targetEnd(), targetEnd)
        .forEach(j -> beads.add(new Bead(sourceEnd, sourceEnd, j, j + 1)));
  }

  private static List<Bead> alignSentences(List<String> source, List<String> target, int threads) {
    LengthModel lengths = new LengthModel(source, target);
    Anchors anchors = new Anchors(source, target);

    List<Bead> diagonalPath = List.of(new Bead(0, source.size(), 0, target.size()));
    // Try both length ratios: the document ratio is biased if one side has extra text, and the mean
    // sentence ratio is biased if one side has shorter segments.
    List<BeadSearch.Scorer> lengthScorers =
        List.of(
            lengths.createScorer(lengths.computeLengthRatio(diagonalPath), BOUNDARY_LOG_PRIOR),
            lengths.createScorer(lengths.computeMeanLengthRatio(), EXTRA_TEXT_BOUNDARY_LOG_PRIOR));
    List<ScoredPath> candidates =
        Parallel.map(
            threads,
            lengthScorers.size(),
            k ->
                findInitialPath(
                    diagonalPath, lengthScorers.get(k), anchors.createScorer(List.of())));
    ScoredPath withoutExtraText = candidates.get(0);
    ScoredPath withExtraText = candidates.get(1);
    List<Bead> beads =
        withExtraText.score > withoutExtraText.score + EXTRA_TEXT_MARGIN
            ? withExtraText.beads
            : withoutExtraText.beads;
    for (int round = 0; round < DICTIONARY_ROUNDS; round++) {
      beads =
          BeadSearch.findBestPath(
              beads,
              lengths
                  .createScorer(lengths.computeLengthRatio(beads), BOUNDARY_LOG_PRIOR)
                  .plus(anchors.createScorer(beads)));
    }
    return beads;
  }

  private static ScoredPath findInitialPath(
      List<Bead> diagonalPath, BeadSearch.Scorer lengthScorer, BeadSearch.Scorer anchorScorer) {
    List<Bead> beads =
        BeadSearch.findBestPath(
            BeadSearch.findBestPath(diagonalPath, lengthScorer), lengthScorer.plus(anchorScorer));
    return new ScoredPath(beads, lengthScorer.plus(anchorScorer).score(beads));
  }
}
