package org.tolkmt.decoder;

/// A mutable coverage vector, with the end of the last phrase and the number of target prefix words
/// that remain to be generated. It is stored as a row of `long`s.
///
/// All words before the first gap are covered, and the other covered words are within the
/// distortion limit of that gap. So the bit vector is a window that starts at the first gap, and
/// usually fits in one `long`.
final class Coverage {
  /// Element 0 packs the remaining prefix length (32 bits), the first gap (16) and the last end
  /// (16). The other elements are the window.
  private final long[] row;

  private final int sourceLength;

  Coverage(int sourceLength, int windowBits, int remainingPrefixLength) {
    this.sourceLength = sourceLength;
    row = new long[2 + windowBits / Long.SIZE];
    row[0] = (long) remainingPrefixLength << 32;
  }

  long[] getRow() {
    return row;
  }

  int getRemainingPrefixLength() {
    return (int) (row[0] >>> 32);
  }

  int getFirstGap() {
    return (int) row[0] >>> 16;
  }

  int getLastEnd() {
    return (int) row[0] & 0xffff;
  }

  /// Returns the first uncovered position at or after `from`, at most `sourceLength`.
  int findNextGap(int from) {
    return findNextBit(from, -1L);
  }

  /// Returns the first covered position at or after `from`, or `sourceLength` if there is none.
  int findNextCovered(int from) {
    return findNextBit(from, 0L);
  }

  private int findNextBit(int from, long xorMask) {
    int bit = from - getFirstGap();
    long mask = -1L << bit;
    for (int word = 1 + bit / Long.SIZE; word < row.length; word++) {
      long found = (row[word] ^ xorMask) & mask;
      if (found != 0) {
        return getFirstGap() + (word - 1) * Long.SIZE + Long.numberOfTrailingZeros(found);
      }
      mask = -1L;
    }
    // Nothing beyond the window is covered.
    return xorMask == 0 ? sourceLength : from;
  }

  void cover(int start, int end, int remainingPrefixLength) {
    int gap = getFirstGap();
    if (start == gap) {
      gap = findNextGap(end);
      shiftWindow(gap - start);
    } else {
      for (int bit = start - gap; bit < end - gap; bit++) {
        row[1 + bit / Long.SIZE] |= 1L << bit;
      }
    }
    row[0] = (long) remainingPrefixLength << 32 | gap << 16 | end;
  }

  private void shiftWindow(int bitCount) {
    int wordShift = bitCount / Long.SIZE;
    int bitShift = bitCount % Long.SIZE;
    for (int word = 1; word < row.length; word++) {
      long low = word + wordShift < row.length ? row[word + wordShift] : 0;
      long high = bitShift > 0 && word + wordShift + 1 < row.length ? row[word + wordShift + 1] : 0;
      row[word] = low >>> bitShift | high << (Long.SIZE - bitShift);
    }
  }
}
