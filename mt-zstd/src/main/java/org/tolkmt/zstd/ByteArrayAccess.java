package org.tolkmt.zstd;

import static java.lang.invoke.MethodHandles.byteArrayViewVarHandle;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.lang.invoke.VarHandle;

/// The members of `sun.misc.Unsafe` that aircompressor's stream codec calls, implemented with
/// bounds-checked access to byte arrays. The build links the codec to this class, so the names and
/// signatures must equal those of `Unsafe`. Not for other use.
public final class ByteArrayAccess {
  /// The offset of element 0, with the value that the codec is tested with.
  public static final int ARRAY_BYTE_BASE_OFFSET = 16;

  /// The instance, which the codec reads by reflection.
  public static final ByteArrayAccess theUnsafe = new ByteArrayAccess();

  private static final VarHandle SHORT = byteArrayViewVarHandle(short[].class, LITTLE_ENDIAN);
  private static final VarHandle INT = byteArrayViewVarHandle(int[].class, LITTLE_ENDIAN);
  private static final VarHandle LONG = byteArrayViewVarHandle(long[].class, LITTLE_ENDIAN);

  private ByteArrayAccess() {}

  public byte getByte(Object array, long offset) {
    return ((byte[]) array)[toIndex(offset)];
  }

  public void putByte(Object array, long offset, byte value) {
    ((byte[]) array)[toIndex(offset)] = value;
  }

  public short getShort(Object array, long offset) {
    return (short) SHORT.get((byte[]) array, toIndex(offset));
  }

  public void putShort(Object array, long offset, short value) {
    SHORT.set((byte[]) array, toIndex(offset), value);
  }

  public int getInt(Object array, long offset) {
    return (int) INT.get((byte[]) array, toIndex(offset));
  }

  public void putInt(Object array, long offset, int value) {
    INT.set((byte[]) array, toIndex(offset), value);
  }

  public long getLong(Object array, long offset) {
    return (long) LONG.get((byte[]) array, toIndex(offset));
  }

  public void putLong(Object array, long offset, long value) {
    LONG.set((byte[]) array, toIndex(offset), value);
  }

  public void copyMemory(
      Object source, long sourceOffset, Object target, long targetOffset, long length) {
    System.arraycopy(source, toIndex(sourceOffset), target, toIndex(targetOffset), (int) length);
  }

  private static int toIndex(long offset) {
    return (int) offset - ARRAY_BYTE_BASE_OFFSET;
  }
}
