package org.tolkmt.lm;

import org.tolkmt.api.lm.LanguageModel;
import org.tolkmt.core.store.FileFormat;
import org.tolkmt.core.store.Section;
import org.tolkmt.core.store.SectionFile;
import org.tolkmt.lm.layout.StateLayout;
import org.tolkmt.lm.ngram.NgramVisitor;
import org.tolkmt.lm.ngram.WordIds;

/// The fast layout: a memory-mapped back-off model as a finite automaton. A state is the longest
/// context that can affect later scores, identified by its unsigned offset; see [StateLayout]. If a
/// state has no arc for a word, the lookup adds the back-off weight and retries from the back-off
/// state.
final class NgramAutomaton extends NgramModel {
  private static final int STATES = 0;
  private static final int COMMON_SECTIONS = 1;

  static final FileFormat FORMAT = new FileFormat("fast language model", 1);

  private static final long ABSENT = -1;

  /// The number of ranges of a batch whose lookups are interleaved.
  private static final int LANE_COUNT = 256;

  private final Section ints;

  NgramAutomaton(SectionFile file) {
    super(file, COMMON_SECTIONS);
    ints = file.getSection(STATES);
  }

  @Override
  public int emptyState() {
    return StateLayout.ROOT;
  }

  @Override
  public long step(int state, int word) {
    float backoff = 0;
    long context = Integer.toUnsignedLong(state);
    long arc;
    while ((arc = findArc(context, word)) == ABSENT) {
      backoff += ints.getFloat(context + StateLayout.BACKOFF_WEIGHT);
      context = Integer.toUnsignedLong(ints.getInt(context + StateLayout.BACKOFF_STATE));
    }
    return LanguageModel.packStep(
        backoff + ints.getFloat(arc + StateLayout.PROBABILITY),
        ints.getInt(arc + StateLayout.NEXT_STATE));
  }

  @Override
  float conditionOnState(float[] log10s, int state) {
    return conditionOnState(log10s, Integer.toUnsignedLong(state), 0);
  }

  /// Applies shorter contexts first, so that the arcs of longer ones overwrite them.
  private float conditionOnState(float[] log10s, long state, float backoff) {
    if (state == StateLayout.ROOT) {
      for (int word = 0; word < log10s.length; word++) {
        log10s[word] += backoff;
      }
      return backoff;
    }
    float totalBackoff =
        conditionOnState(
            log10s,
            Integer.toUnsignedLong(ints.getInt(state + StateLayout.BACKOFF_STATE)),
            backoff + ints.getFloat(state + StateLayout.BACKOFF_WEIGHT));
    for (int slot = ints.getInt(state + StateLayout.SLOT_COUNT) - 1; slot >= 0; slot--) {
      long arc = state + StateLayout.getArcOffset(slot);
      int word = ints.getInt(arc + StateLayout.WORD);
      if (word != StateLayout.NO_WORD) {
        log10s[word] = backoff + ints.getFloat(arc + StateLayout.PROBABILITY);
      }
    }
    return totalBackoff;
  }

  private long findArc(long state, int word) {
    if (state == StateLayout.ROOT) {
      return StateLayout.getArcOffset(word);
    }
    int slotCount = ints.getInt(state + StateLayout.SLOT_COUNT);
    int slot = StateLayout.getHomeSlot(word, slotCount);
    for (int probes = 0; probes < slotCount; probes++) {
      long arc = state + StateLayout.getArcOffset(slot);
      int found = ints.getInt(arc + StateLayout.WORD);
      if (StateLayout.endsSearch(found, word)) {
        break;
      }
      if (found == word) {
        return arc;
      }
      slot = slot + 1 == slotCount ? 0 : slot + 1;
    }
    return ABSENT;
  }

  @Override
  public float[] score(int[] words) {
    Lanes lanes = new Lanes(words);
    while (lanes.activeCount > 0) {
      lanes.prefetch();
      lanes.advance();
    }
    return lanes.log10s;
  }

  /// Interleaves the lookups of a batch. Within a sentence each lookup depends on the previous one,
  /// and most miss the CPU cache. Lookups of different sentences are independent, so their misses
  /// can overlap.
  private final class Lanes {
    final float[] log10s;
    int activeCount;
    private final int[] words;
    private final int start = startState();
    private final int[] positions = new int[LANE_COUNT];
    private final int[] ends = new int[LANE_COUNT];
    private final int[] states = new int[LANE_COUNT];
    private final long[] fetchOffsets = new long[LANE_COUNT];
    private final int[] slotCounts = new int[LANE_COUNT];
    private final int[] firstWords = new int[LANE_COUNT];

    Lanes(int[] words) {
      this.words = words;
      log10s = new float[words.length];
      for (int index = 0; index < words.length; activeCount++) {
        positions[activeCount] = index;
        states[activeCount] = start;
        index += Math.min(words.length - index, words.length / LANE_COUNT + 1);
        while (index < words.length && words[index - 1] != WordIds.END) {
          index++;
        }
        ends[activeCount] = index;
      }
    }

    /// Prefetches each lane's state header and home slot, into `slotCounts` and `firstWords`.
    void prefetch() {
      for (int lane = 0; lane < activeCount; lane++) {
        fetchOffsets[lane] = Integer.toUnsignedLong(states[lane]) + StateLayout.SLOT_COUNT;
      }
      ints.gather(fetchOffsets, activeCount, slotCounts);
      for (int lane = 0; lane < activeCount; lane++) {
        fetchOffsets[lane] =
            Integer.toUnsignedLong(states[lane])
                + StateLayout.getArcOffset(
                    StateLayout.getHomeSlot(words[positions[lane]], slotCounts[lane]));
      }
      // For a state with no slots this reads from the next state or section, which is in bounds.
      ints.gather(fetchOffsets, activeCount, firstWords);
    }

    /// Returns the offset of the arc for `word`, or `ABSENT`. The prefetched slot usually suffices.
    private long findLaneArc(int lane, int word) {
      if (states[lane] != StateLayout.ROOT
          && (slotCounts[lane] == 0 || StateLayout.endsSearch(firstWords[lane], word))) {
        return ABSENT;
      }
      return firstWords[lane] == word
          ? fetchOffsets[lane]
          : findArc(Integer.toUnsignedLong(states[lane]), word);
    }

    /// Follows an arc, or backs off once, in each active lane.
    void advance() {
      for (int lane = activeCount - 1; lane >= 0; lane--) {
        int index = positions[lane];
        long state = Integer.toUnsignedLong(states[lane]);
        long arc = findLaneArc(lane, words[index]);
        if (arc == ABSENT) {
          log10s[index] += ints.getFloat(state + StateLayout.BACKOFF_WEIGHT);
          states[lane] = ints.getInt(state + StateLayout.BACKOFF_STATE);
          if (states[lane] != StateLayout.ROOT) {
            continue;
          }
          arc = StateLayout.getArcOffset(words[index]);
        }
        log10s[index] += ints.getFloat(arc + StateLayout.PROBABILITY);
        states[lane] =
            words[index] == WordIds.END ? start : ints.getInt(arc + StateLayout.NEXT_STATE);
        if (++positions[lane] == ends[lane]) {
          activeCount--;
          positions[lane] = positions[activeCount];
          ends[lane] = ends[activeCount];
          states[lane] = states[activeCount];
        }
      }
    }
  }

  @Override
  void forEachNgram(int partition, NgramVisitor visitor) {
    int[] ngram = new int[order()];
    for (int word = partition; word < vocabulary().size(); word += PARTITION_COUNT) {
      visitSubtree(ngram, 0, StateLayout.ROOT, StateLayout.getArcOffset(word), visitor);
    }
  }

  /// Visits the n-gram of `arc`, whose context `state` has `length` words, and all its extensions.
  private void visitSubtree(int[] ngram, int length, long state, long arc, NgramVisitor visitor) {
    ngram[length] = ints.getInt(arc + StateLayout.WORD);
    int next = ints.getInt(arc + StateLayout.NEXT_STATE);
    // An n-gram without a state of its own has the same next state as its suffix.
    int suffixState =
        length == 0
            ? StateLayout.ROOT
            : LanguageModel.state(
                step(ints.getInt(state + StateLayout.BACKOFF_STATE), ngram[length]));
    long nextOffset = Integer.toUnsignedLong(next);
    visitor.visit(
        ngram,
        length + 1,
        ints.getFloat(arc + StateLayout.PROBABILITY),
        next == suffixState ? 0 : ints.getFloat(nextOffset + StateLayout.BACKOFF_WEIGHT));
    for (int slot = 0;
        next != suffixState && slot < ints.getInt(nextOffset + StateLayout.SLOT_COUNT);
        slot++) {
      if (ints.getInt(nextOffset + StateLayout.getArcOffset(slot) + StateLayout.WORD)
          != StateLayout.NO_WORD) {
        visitSubtree(
            ngram, length + 1, nextOffset, nextOffset + StateLayout.getArcOffset(slot), visitor);
      }
    }
  }
}
