package org.tolkmt.zstd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tolkmt.zstd.ByteArrayAccess.ARRAY_BYTE_BASE_OFFSET;
import static org.tolkmt.zstd.ByteArrayAccess.theUnsafe;

import org.junit.jupiter.api.Test;

class ByteArrayAccessTest {
  @Test
  void accessesUnalignedLittleEndianValuesWithinBounds() {
    byte[] array = new byte[6];
    theUnsafe.putInt(array, ARRAY_BYTE_BASE_OFFSET + 1, 0x04030201);
    assertThat(array).containsExactly(0, 1, 2, 3, 4, 0);
    assertThat(theUnsafe.getShort(array, ARRAY_BYTE_BASE_OFFSET + 3)).isEqualTo((short) 0x0403);
    assertThatThrownBy(() -> theUnsafe.getLong(array, ARRAY_BYTE_BASE_OFFSET))
        .isInstanceOf(IndexOutOfBoundsException.class);
  }
}
