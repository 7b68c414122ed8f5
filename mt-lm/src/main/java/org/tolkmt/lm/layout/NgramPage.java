package org.tolkmt.lm.layout;

import org.tolkmt.core.store.ByteReader;
import org.tolkmt.core.store.ByteWriter;

/// A cursor on one page of the compact layout, which packs up to [#SIZE] n-grams of one order.
///
/// An n-gram has a key (word, context index) and a suffix index. Both are non-decreasing, so they
/// are delta-encoded: one varint holds the key delta and two bits of suffix delta, and a second
/// varint follows if those overflow. Then come the [Quantizer] codes of the probability and, below
/// the highest order, of the back-off weight.
public final class NgramPage {
  public static final int SIZE = 32;

  private static final int DELTA_OVERFLOW = 3;
  private static final int CONTEXT_BITS = Integer.SIZE - 1;

  public long key;
  public int suffix;
  public int probability;
  public int backoff;

  private final boolean hasBackoffs;

  /// Creates a cursor before the page's first n-gram, whose key is `firstKey`.
  public NgramPage(long firstKey, boolean hasBackoffs) {
    this.key = firstKey;
    this.hasBackoffs = hasBackoffs;
  }

  public static long key(int word, int context) {
    return (long) word << CONTEXT_BITS | context;
  }

  public int word() {
    return (int) (key >>> CONTEXT_BITS);
  }

  public int context() {
    return (int) key & Integer.MAX_VALUE;
  }

  public void write(
      long nextKey, int nextSuffix, int probabilityCode, int backoffCode, ByteWriter out) {
    out.putVarLong((nextKey - key) << 2 | Math.min(nextSuffix - suffix, DELTA_OVERFLOW));
    if (nextSuffix - suffix >= DELTA_OVERFLOW) {
      out.putVarLong(nextSuffix - suffix);
    }
    out.putByte(probabilityCode);
    if (hasBackoffs) {
      out.putByte(backoffCode);
    }
    key = nextKey;
    suffix = nextSuffix;
  }

  public void read(ByteReader in) {
    long deltas = in.getVarLong();
    key += deltas >>> 2;
    suffix +=
        (deltas & DELTA_OVERFLOW) == DELTA_OVERFLOW
            ? in.getVarInt()
            : (int) deltas & DELTA_OVERFLOW;
    probability = in.getByte();
    backoff = hasBackoffs ? in.getByte() : 0;
  }
}
