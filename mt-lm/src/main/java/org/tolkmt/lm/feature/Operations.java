package org.tolkmt.lm.feature;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.tolkmt.api.align.Link;
import org.tolkmt.api.align.SentencePair;
import org.tolkmt.core.corpus.PhraseHash;

/// The operation sequence of a word-aligned sentence or phrase pair, in target order. An operation
/// generates a minimal translation unit or one unaligned word, or moves the source cursor. Stored
/// models depend on the operation names.
///
/// Unlike in Durrani, Schmid and Fraser (2011), a backward jump does not count the gaps that it
/// passes. So a phrase pair's sequence is independent of its position, except for the initial jump.
final class Operations {
  /// Inserts a gap: skips source words that are translated later.
  static final String GAP = "gap";

  static final String BACK = "back";

  /// Jumps forward to the frontier, the position after the rightmost translated source word.
  static final String FORWARD = "forward";

  /// The operation names, excluding the initial jump.
  final List<String> names = new ArrayList<>();

  /// The source position at which the sequence starts, or −1 before the first operation.
  int first = -1;

  /// The source position after the most recently generated words.
  int cursor;

  int frontier;

  private final int[] source;
  private final int[] target;

  /// For each source word, then each target word, the index of the first word of its unit.
  private final int[] units;

  private final BitSet aligned = new BitSet();

  Operations(SentencePair pair) {
    source = pair.source();
    target = pair.target();
    units = new int[source.length + target.length];
    Arrays.setAll(units, word -> word);
    for (int link : pair.links()) {
      mergeUnits(Link.source(link), source.length + Link.target(link));
    }
    if (!aligned.get(0)) {
      first = 0;
      generateSourceOnly();
    }
    BitSet generated = new BitSet();
    int targetCursor = 0;
    for (int j = 0; j < target.length; j++) {
      int unit = units[source.length + j];
      if (aligned.get(source.length + j) && !generated.get(unit)) {
        generated.set(unit);
        moveTo(unit);
        generateTargetOnly(targetCursor, j);
        targetCursor = j;
        generateUnit(unit);
      }
    }
    generateTargetOnly(targetCursor, target.length);
  }

  /// Returns the operations that move `cursor` to the source position `to`.
  static List<String> getJumpOperations(int cursor, int frontier, int to) {
    if (to <= cursor) {
      return to == cursor ? List.of() : List.of(BACK);
    }
    return cursor == frontier || to < frontier
        ? List.of(GAP)
        : to == frontier ? List.of(FORWARD) : List.of(FORWARD, GAP);
  }

  private void mergeUnits(int a, int b) {
    aligned.set(a);
    aligned.set(b);
    int kept = Math.min(units[a], units[b]);
    int dropped = Math.max(units[a], units[b]);
    for (int word = dropped; word < units.length && kept != dropped; word++) {
      units[word] = units[word] == dropped ? kept : units[word];
    }
  }

  private void moveTo(int position) {
    if (first < 0) {
      first = position;
    } else {
      names.addAll(getJumpOperations(cursor, frontier, position));
    }
    cursor = position;
  }

  private void generateUnit(int unit) {
    long hash = 0;
    for (int word = unit; word < units.length; word++) {
      if (units[word] == unit) {
        hash =
            PhraseHash.extend(
                hash,
                word < source.length ? 2L * source[word] : 2L * target[word - source.length] + 1);
      }
    }
    names.add(Long.toHexString(hash));
    while (cursor < source.length && units[cursor] == unit) {
      cursor++;
    }
    generateSourceOnly();
  }

  /// Generates the unaligned source words at the cursor, which attach to the preceding word.
  private void generateSourceOnly() {
    for (; cursor < source.length && !aligned.get(cursor); cursor++) {
      names.add("-" + source[cursor]);
    }
    frontier = Math.max(frontier, cursor);
  }

  private void generateTargetOnly(int from, int to) {
    for (int j = from; j < to; j++) {
      if (!aligned.get(source.length + j)) {
        names.add("+" + target[j]);
      }
    }
  }
}
