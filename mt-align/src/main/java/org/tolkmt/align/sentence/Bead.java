package org.tolkmt.align.sentence;

import java.util.stream.IntStream;

/// Source sentences and their translation, as half-open ranges of 0-based line indices. One range
/// may be empty.
public record Bead(int sourceStart, int sourceEnd, int targetStart, int targetEnd) {
  public int getSourceSize() {
    return sourceEnd - sourceStart;
  }

  public int getTargetSize() {
    return targetEnd - targetStart;
  }

  /// Formats the line indices, as in `[3, 4]:[5]`.
  @Override
  public String toString() {
    return IntStream.range(sourceStart, sourceEnd).boxed().toList()
        + ":"
        + IntStream.range(targetStart, targetEnd).boxed().toList();
  }
}
