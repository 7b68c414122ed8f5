package org.tolkmt.core.store;

/// Decodes the output of a [ByteWriter].
public final class ByteReader {
  private final byte[] bytes;
  private final int end;
  private int position;

  public ByteReader(byte[] bytes) {
    this(bytes, 0, bytes.length);
  }

  private ByteReader(byte[] bytes, int start, int end) {
    this.bytes = bytes;
    this.position = start;
    this.end = end;
  }

  /// Returns a reader of the next `length` bytes, and advances past them.
  public ByteReader getSlice(int length) {
    position += length;
    return new ByteReader(bytes, position - length, position);
  }

  public int position() {
    return position;
  }

  public ByteReader seek(int position) {
    this.position = position;
    return this;
  }

  public boolean hasRemaining() {
    return position < end;
  }

  public long getVarLong() {
    long count = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = bytes[position++];
      count |= (next & 0x7fL) << shift;
      if (next >= 0) {
        return count;
      }
    }
  }

  /// Reads a varint that is known to fit in an `int`.
  public int getVarInt() {
    return (int) getVarLong();
  }

  /// Reads an unsigned byte.
  public int getByte() {
    return Byte.toUnsignedInt(bytes[position++]);
  }

  public int getInt() {
    int value = (int) ByteWriter.INTS.get(bytes, position);
    position += Integer.BYTES;
    return value;
  }

  public float getFloat() {
    return Float.intBitsToFloat(getInt());
  }

  public long getLong() {
    long value = (long) ByteWriter.LONGS.get(bytes, position);
    position += Long.BYTES;
    return value;
  }
}
