package org.tolkmt.align.em;

import java.util.Arrays;
import java.util.function.IntBinaryOperator;
import org.tolkmt.api.Context;
import org.tolkmt.api.TolkException;
import org.tolkmt.api.align.Alignments;
import org.tolkmt.api.align.Link;
import org.tolkmt.api.text.Corpus;
import org.tolkmt.core.store.MappedInts;
import org.tolkmt.core.store.SpillFile;

/// The alignment of one direction: for each token of the generated side, the aligned position on
/// the conditioning side, or [#NONE] for NULL.
public final class DirectionalAlignment {
  public static final int NONE = -1;

  private final Corpus generated;
  private final PositionArray positions;

  /// The aligned position plus 1, by token index.
  private interface PositionArray {
    int get(int tokenIndex);

    void set(int tokenIndex, int value);
  }

  @SuppressWarnings("ArrayRecordComponent")
  private record OnHeap(char[] values) implements PositionArray {
    @Override
    public int get(int tokenIndex) {
      return values[tokenIndex];
    }

    @Override
    public void set(int tokenIndex, int value) {
      values[tokenIndex] = (char) value;
    }
  }

  private record OnDisk(MappedInts values) implements PositionArray {
    @Override
    public int get(int tokenIndex) {
      return values.get(tokenIndex);
    }

    @Override
    public void set(int tokenIndex, int value) {
      values.set(tokenIndex, value);
    }
  }

  public DirectionalAlignment(Corpus generated, Context context) {
    this.generated = generated;
    try (SpillFile spill = SpillFile.createIfDistributed(context).orElse(null)) {
      positions =
          spill == null
              ? new OnHeap(new char[generated.getTokenCount()])
              : new OnDisk(spill.map(generated.getTokenCount(), context.getArenaOrAuto()));
    }
  }

  /// Returns the maximum sentence length of `corpus`.
  ///
  /// @throws TolkException if it exceeds [Link#MAX_LENGTH]
  public static int getMaxLength(Corpus corpus) {
    int maxLength = 0;
    for (int sentence = 0; sentence < corpus.size(); sentence++) {
      maxLength = Math.max(maxLength, corpus.length(sentence));
      if (maxLength > Link.MAX_LENGTH) {
        throw new TolkException(
            "line " + (sentence + 1) + " has more than the limit of " + Link.MAX_LENGTH + " words");
      }
    }
    return maxLength;
  }

  public int get(int sentence, int position) {
    return positions.get(generated.start(sentence) + position) - 1;
  }

  public void set(int sentence, int position, int alignedPosition) {
    positions.set(generated.start(sentence) + position, alignedPosition + 1);
  }

  /// Returns the links, given that the generated side is the target.
  public Alignments toForward() {
    return sentence ->
        toLinks(sentence, (position, alignedPosition) -> Link.of(alignedPosition, position));
  }

  /// Returns the links, given that the generated side is the source.
  public Alignments toReverse() {
    return sentence -> toLinks(sentence, Link::of);
  }

  private int[] toLinks(int sentence, IntBinaryOperator link) {
    int[] links = new int[generated.length(sentence)];
    int size = 0;
    for (int position = 0; position < links.length; position++) {
      int alignedPosition = get(sentence, position);
      if (alignedPosition != NONE) {
        links[size++] = link.applyAsInt(position, alignedPosition);
      }
    }
    Arrays.sort(links, 0, size);
    return Arrays.copyOf(links, size);
  }
}
