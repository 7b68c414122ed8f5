package org.tolkmt.zstd;

import io.airlift.compress.v3.zstd.ZstdJavaInputStream;
import io.airlift.compress.v3.zstd.ZstdJavaOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/// Opens Zstandard streams on aircompressor's Java codec.
public final class Zstd {
  private Zstd() {}

  /// Returns a stream that writes compressed data to `out`, and closes it.
  public static OutputStream compress(OutputStream out) throws IOException {
    return new ZstdJavaOutputStream(out);
  }

  /// Returns the decompressed content of `in`. Reading corrupt data throws [IOException].
  public static InputStream decompress(InputStream in) {
    return new FilterInputStream(new ZstdJavaInputStream(in)) {
      @Override
      public int read() throws IOException {
        byte[] next = new byte[1];
        return read(next, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(next[0]);
      }

      @Override
      public int read(byte[] buffer, int offset, int length) throws IOException {
        try {
          return super.read(buffer, offset, length);
        } catch (RuntimeException e) {
          // The codec reports corrupt data with unchecked exceptions of several types.
          throw new IOException("corrupt Zstandard data: " + e.getMessage(), e);
        }
      }
    };
  }
}
