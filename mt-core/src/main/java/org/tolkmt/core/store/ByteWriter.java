package org.tolkmt.core.store;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/// Encodes numbers into a growable byte array, for [ByteReader] to decode.
@SuppressWarnings("serial")
public final class ByteWriter implements Serializable {
  static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  public static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private byte[] bytes = new byte[64];
  private int size;

  public int size() {
    return size;
  }

  /// Returns the backing array, of which the first [#size] bytes are valid.
  public byte[] array() {
    return bytes;
  }

  public ByteWriter clear() {
    size = 0;
    return this;
  }

  /// Writes the non-negative `count` as an unsigned LEB128 varint.
  public ByteWriter putVarLong(long count) {
    ensureCapacity(10);
    long remaining = count;
    for (; remaining >= 0x80; remaining >>>= 7) {
      bytes[size++] = (byte) (remaining | 0x80);
    }
    bytes[size++] = (byte) remaining;
    return this;
  }

  /// Discards all but the first `newSize` bytes.
  public void truncate(int newSize) {
    size = newSize;
  }

  /// Appends `length` bytes for the caller to fill in [#array], and returns their offset.
  public int grow(int length) {
    ensureCapacity(length);
    size += length;
    return size - length;
  }

  public ByteWriter putByte(int value) {
    ensureCapacity(1);
    bytes[size++] = (byte) value;
    return this;
  }

  public ByteWriter putBytes(byte[] source) {
    return putBytes(source, 0, source.length);
  }

  public ByteWriter putBytes(byte[] source, int from, int length) {
    int start = grow(length);
    System.arraycopy(source, from, bytes, start, length);
    return this;
  }

  public ByteWriter putInt(int value) {
    ensureCapacity(Integer.BYTES);
    INTS.set(bytes, size, value);
    size += Integer.BYTES;
    return this;
  }

  public ByteWriter putFloat(float value) {
    return putInt(Float.floatToRawIntBits(value));
  }

  public ByteWriter putLong(long value) {
    ensureCapacity(Long.BYTES);
    LONGS.set(bytes, size, value);
    size += Long.BYTES;
    return this;
  }

  public ByteWriter putAll(ByteWriter other) {
    return putBytes(other.bytes, 0, other.size);
  }

  private void ensureCapacity(int extraBytes) {
    if (bytes.length - size < extraBytes) {
      bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, extraBytes), bytes.length * 2));
    }
  }

  /// Trims the unused capacity before serialization.
  private void writeObject(ObjectOutputStream out) throws IOException {
    bytes = Arrays.copyOf(bytes, size);
    out.defaultWriteObject();
  }
}
