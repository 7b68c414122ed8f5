package org.tolkmt.align;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.tolkmt.api.TolkException;
import org.tolkmt.core.io.LineFormatException;

/// Evaluates the last pairs of an aligned corpus against gold alignments. Not thread-safe.
public final class GoldAlignment {
  private final String name;
  private final List<String> goldLines;
  private final Deque<AlignedPair> lastPairs = new ArrayDeque<>();

  /// Creates an evaluator that has seen no pair.
  ///
  /// @param name identifies the gold file in errors
  /// @param goldLines one line per pair, with sure links as `0-1` and possible links as `0?1`
  public GoldAlignment(String name, List<String> goldLines) {
    if (goldLines.stream().allMatch(String::isBlank)) {
      throw new TolkException(name + ": empty; there are no gold links");
    }
    this.name = name;
    this.goldLines = goldLines;
  }

  /// Adds the corpus's next pair. Only as many pairs as there are gold lines are retained.
  public void add(AlignedPair pair) {
    lastPairs.addLast(pair);
    if (lastPairs.size() > goldLines.size()) {
      lastPairs.removeFirst();
    }
  }

  /// Returns the precision, recall and alignment error rate of the retained pairs.
  public AlignmentAccuracy computeAccuracy() {
    if (lastPairs.size() < goldLines.size()) {
      throw new TolkException(
          name + " has " + goldLines.size() + " lines, but the text has only " + lastPairs.size());
    }
    AlignmentAccuracy accuracy = new AlignmentAccuracy();
    int lineCount = 0;
    for (AlignedPair pair : lastPairs) {
      try {
        accuracy.add(
            pair.links(), goldLines.get(lineCount++), pair.source().size(), pair.target().size());
      } catch (LineFormatException e) {
        throw e.withLocation(name, lineCount);
      }
    }
    return accuracy;
  }
}
