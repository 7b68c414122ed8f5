package org.tolkmt.lm;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.tolkmt.api.Context;
import org.tolkmt.api.Progress;
import org.tolkmt.api.TolkException;
import org.tolkmt.core.Parallel;
import org.tolkmt.core.store.MappedInts;
import org.tolkmt.core.store.SectionWriter;
import org.tolkmt.lm.layout.StateLayout;
import org.tolkmt.lm.ngram.Block;
import org.tolkmt.lm.ngram.Block.Column;
import org.tolkmt.lm.ngram.Ngrams;

/// Writes [Ngrams] as an [NgramAutomaton]: the root state, then the states of each block. Within a
/// block, each state is followed by the states that back off to it, for cache locality.
final class AutomatonWriter {
  private static final long MAX_INT_COUNT = 1L << 32;

  private final Ngrams ngrams;
  private final int order;

  /// By n-gram index, the state after each n-gram below the highest order.
  private final MappedInts states;

  private AutomatonWriter(Ngrams ngrams) {
    this.ngrams = ngrams;
    order = ngrams.order();
    states = ngrams.spill().map(ngrams.getFirstIndex(order));
  }

  static void write(Ngrams ngrams, Path file, Context context) {
    AutomatonWriter writer = new AutomatonWriter(ngrams);
    try (SectionWriter out = NgramAutomaton.FORMAT.create(file);
        Progress.Task task =
            context.progress().start("Writing the language model", ngrams.blocks().size())) {
      List<BlockExtent> extents = writer.assignOffsets(context.threads());
      out.putInts(writer.serializeRoot());
      Parallel.stream(
          context.threads(),
          2,
          extents.iterator(),
          writer::serializeBlock,
          ints -> {
            out.putInts(ints);
            task.advance(1);
          });
      NgramModel.writeCommonSections(ngrams, out.endSection());
    }
  }

  /// The range of a block's states in the output, in `int`s.
  private record BlockExtent(Block block, long start, int length) {}

  /// For each level of a block, the offset of each context's state from the block's start, or −1
  /// for the root.
  @SuppressWarnings("ArrayRecordComponent")
  private record Offsets(Block block, int[][] byLevel, int length) {}

  private List<BlockExtent> assignOffsets(int threads) {
    List<BlockExtent> extents = new ArrayList<>();
    AtomicLong end = new AtomicLong(StateLayout.getArcOffset(ngrams.vocabulary().size()));
    Parallel.stream(
        threads,
        2,
        ngrams.blocks().iterator(),
        this::computeOffsets,
        offsets -> {
          long start = end.getAndAdd(offsets.length);
          if (end.get() > MAX_INT_COUNT) {
            throw new TolkException(
                "the fast layout has a limit of 16 GiB; prune the model, or use the compact layout");
          }
          for (int n = 2; n <= order; n++) {
            long index = ngrams.getFirstContextIndex(offsets.block, n);
            for (int offset : offsets.byLevel[n]) {
              states.set(index++, offset < 0 ? StateLayout.ROOT : (int) (start + offset));
            }
          }
          extents.add(new BlockExtent(offsets.block, start, offsets.length));
        });
    return extents;
  }

  private Offsets computeOffsets(Block block) {
    int[][] sizes = new int[order + 1][];
    int[][] backoffContexts = new int[order + 1][];
    // First the size of each context's back-off subtree, then the next free offset in it.
    int[][] cursors = new int[order + 1][];
    cursors[order] = new int[block.contextCount(order)];
    for (int n = order; n > 1; n--) {
      sizes[n] =
          computeStateSizes(
              block.getInts(n, Column.FIRST_NGRAM), block.getFloats(n, Column.LOG10_BACKOFF));
      backoffContexts[n] = block.getInts(n, Column.BACKOFF_CONTEXT);
      cursors[n - 1] = new int[n == 2 ? 1 : block.contextCount(n - 1)];
      for (int context = 0; context < sizes[n].length; context++) {
        cursors[n][context] += sizes[n][context];
        cursors[n - 1][backoffContexts[n][context]] =
            Math.addExact(cursors[n - 1][backoffContexts[n][context]], cursors[n][context]);
      }
    }
    int length = cursors[1][0];
    cursors[1][0] = 0;
    int[][] offsets = new int[order + 1][];
    offsets[1] = new int[] {-1};
    for (int n = 2; n <= order; n++) {
      offsets[n] = new int[sizes[n].length];
      for (int context = 0; context < sizes[n].length; context++) {
        int start = cursors[n - 1][backoffContexts[n][context]];
        cursors[n - 1][backoffContexts[n][context]] += cursors[n][context];
        cursors[n][context] = start + sizes[n][context];
        offsets[n][context] =
            sizes[n][context] > 0 ? start : offsets[n - 1][backoffContexts[n][context]];
      }
    }
    return new Offsets(block, offsets, length);
  }

  /// Returns each context's state size in `int`s. A context with no arcs and a log10 back-off
  /// weight of 0 is equivalent to its back-off context, so it has no state and its size is 0.
  private static int[] computeStateSizes(int[] firstNgram, float[] backoffs) {
    int[] sizes = new int[backoffs.length];
    for (int context = 0; context < sizes.length; context++) {
      int arcs = firstNgram[context + 1] - firstNgram[context];
      sizes[context] =
          arcs > 0 || backoffs[context] != 0
              ? (int) StateLayout.getArcOffset(StateLayout.computeSlotCount(arcs))
              : 0;
    }
    return sizes;
  }

  private int[] serializeRoot() {
    int wordCount = ngrams.vocabulary().size();
    int[] out = new int[Math.toIntExact(StateLayout.getArcOffset(wordCount))];
    StateLayout.putHeader(out, 0, 0, StateLayout.ROOT, wordCount);
    for (int word = 0; word < wordCount; word++) {
      StateLayout.putArc(
          out,
          (int) StateLayout.getArcOffset(word),
          word,
          ngrams.unigrams()[word],
          order > 1 ? states.get(word) : StateLayout.ROOT);
    }
    return out;
  }

  private int[] serializeBlock(BlockExtent extent) {
    Block block = extent.block;
    int[] out = new int[extent.length];
    int[] nextStates = {};
    for (int n = 2; n <= order; n++) {
      int[] first = block.getInts(n, Column.FIRST_NGRAM);
      int[] backoffContexts = block.getInts(n, Column.BACKOFF_CONTEXT);
      int[] words = block.getInts(n, Column.WORD);
      float[] backoffs = block.getFloats(n, Column.LOG10_BACKOFF);
      float[] probabilities = block.getFloats(n, Column.LOG10_PROBABILITY);
      int[] sizes = computeStateSizes(first, backoffs);
      nextStates = computeNextStates(block, n, words, nextStates);
      for (int context = 0; context < sizes.length; context++) {
        if (sizes[context] > 0) {
          int state =
              states.get(ngrams.getFirstContextIndex(block, n) + context) - (int) extent.start;
          int backoffState =
              n == 2
                  ? StateLayout.ROOT
                  : states.get(
                      ngrams.getFirstContextIndex(block, n - 1) + backoffContexts[context]);
          StateLayout.putHeader(
              out,
              state,
              backoffs[context],
              backoffState,
              StateLayout.computeSlotCount(first[context + 1] - first[context]));
          for (int ngram = first[context]; ngram < first[context + 1]; ngram++) {
            StateLayout.putArc(
                out,
                StateLayout.findFreeArc(out, state, words[ngram]),
                words[ngram],
                probabilities[ngram],
                nextStates[ngram]);
          }
        }
      }
    }
    return out;
  }

  /// Returns the state after each n-gram of level `n`. At the highest order, it is the state after
  /// the n-gram's suffix.
  private int[] computeNextStates(Block block, int n, int[] words, int[] lowerOrderStates) {
    int[] next = block.getInts(n, n < order ? Column.RANK : Column.SUFFIX);
    for (int ngram = 0; ngram < next.length; ngram++) {
      if (n < order) {
        next[ngram] = states.get(ngrams.getIndex(n, words[ngram], next[ngram]));
      } else {
        next[ngram] = n == 2 ? states.get(next[ngram]) : lowerOrderStates[next[ngram]];
      }
    }
    return next;
  }
}
