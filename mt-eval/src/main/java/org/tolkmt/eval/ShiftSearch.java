package org.tolkmt.eval;

import java.util.BitSet;
import java.util.Comparator;

/// One iteration of TER's greedy search, which finds the span shift that saves the most edits.
final class ShiftSearch {
  private static final int MAX_LENGTH = 10;
  private static final int MAX_DISTANCE = 50;

  /// The limit on candidate shifts over all iterations. The iteration that reaches it is discarded.
  private static final int MAX_CANDIDATES = 1000;

  private final long[] words;
  private final long[] reference;
  private final EditTable table;
  private int candidateCount;
  private Shift best = new Shift(0, 0, 0, 0);

  private record Shift(int gain, int start, int length, int destination) {
    static final Comparator<Shift> WORST_FIRST =
        Comparator.comparingInt(Shift::gain)
            .thenComparingInt(Shift::length)
            .thenComparingInt(shift -> -shift.start)
            .thenComparingInt(shift -> -shift.destination);
  }

  /// Returns the number of shifts plus the edit distance that remains after them.
  static int countEdits(long[] translation, long[] reference) {
    ShiftSearch round = new ShiftSearch(translation, reference, 0);
    for (int shifts = 0; ; shifts++) {
      round.findBestShift();
      if (round.candidateCount >= MAX_CANDIDATES || round.best.gain <= 0) {
        return shifts + round.table.getDistance();
      }
      round =
          new ShiftSearch(
              round.applyShift(round.best.start, round.best.length, round.best.destination),
              reference,
              round.candidateCount);
    }
  }

  private ShiftSearch(long[] words, long[] reference, int candidateCount) {
    this.words = words;
    this.reference = reference;
    this.candidateCount = candidateCount;
    table = new EditTable(words, reference);
  }

  /// Evaluates each misaligned span that occurs in the reference within `MAX_DISTANCE` positions.
  private void findBestShift() {
    for (int i = 0; i < words.length && candidateCount < MAX_CANDIDATES; i++) {
      for (int j = Math.max(0, i - MAX_DISTANCE);
          j < Math.min(reference.length, i + MAX_DISTANCE + 1);
          j++) {
        int longest = Math.min(MAX_LENGTH, Math.min(words.length - i, reference.length - j));
        for (int length = 1;
            length <= longest && words[i + length - 1] == reference[j + length - 1];
            length++) {
          boolean isAligned =
              table.alignedPositions[j] >= i && table.alignedPositions[j] < i + length;
          if (!isAligned
              && hasAny(table.hypothesisErrors, i, length)
              && hasAny(table.referenceErrors, j, length)) {
            evaluateDestinations(i, j, length);
          }
        }
      }
    }
  }

  private static boolean hasAny(BitSet positions, int start, int length) {
    int next = positions.nextSetBit(start);
    return next >= 0 && next < start + length;
  }

  private void evaluateDestinations(int start, int referenceStart, int length) {
    int previous = -1;
    for (int j = referenceStart - 1; j < referenceStart + length; j++) {
      int destination = j < 0 ? 0 : table.alignedPositions[j] + 1;
      if (destination != previous) {
        int distance =
            table.computeDistance(
                applyShift(start, length, destination), Math.min(start, destination));
        Shift shift = new Shift(table.getDistance() - distance, start, length, destination);
        best = Shift.WORST_FIRST.compare(shift, best) > 0 ? shift : best;
        candidateCount++;
      }
      previous = destination;
    }
  }

  /// Returns the words with `[start, start + length)` moved before index `destination`. If that
  /// index is inside or adjacent to the span, it becomes the span's new start.
  private long[] applyShift(int start, int length, int destination) {
    int newStart =
        Math.min(
            destination > start + length ? destination - length : destination,
            words.length - length);
    long[] shifted = words.clone();
    if (newStart < start) {
      System.arraycopy(words, newStart, shifted, newStart + length, start - newStart);
    } else {
      System.arraycopy(words, start + length, shifted, start, newStart - start);
    }
    System.arraycopy(words, start, shifted, newStart, length);
    return shifted;
  }
}
